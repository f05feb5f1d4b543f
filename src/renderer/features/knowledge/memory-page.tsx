import { Tabs } from 'radix-ui';
import { type ReactNode, useState } from 'react';
import type { KnowledgeListing } from '#shared/knowledge';
import { api } from '../../app/connection.ts';
import { useAction, useLoaded } from '../../ui/async.ts';
import { Button } from '../../ui/button.tsx';
import { Page } from '../../ui/page.tsx';
import { Loading, Problem } from '../../ui/states.tsx';
import { TabList } from '../../ui/tab-list.tsx';
import { Prose } from '../../ui/text.tsx';
import { ScoutButton } from '../tasks/scout.tsx';
import { TasksTab } from '../tasks/tasks-tab.tsx';
import { FileList } from './file-list.tsx';
import { FilePane } from './file-pane.tsx';
import { NewSpecDialog } from './new-spec-dialog.tsx';
import { PreviewTab } from './preview-tab.tsx';
import { refreshMemory, restoreDrafts, TABS, useMemory } from './store.ts';
import { UpdateDialog } from './update-dialog.tsx';

const TITLE = 'Project memory';
const LEAD =
  'Agents are given your project’s rules on every turn, instead of being trusted to remember them. ' +
  'Each run leaves a task record and a journal entry, and proposes what it learnt as a change to the rules.';

async function load(): Promise<KnowledgeListing> {
  const listing = await api.knowledge();
  restoreDrafts(listing.root);
  return listing;
}

export function MemoryPage(): ReactNode {
  const revision = useMemory((state) => state.revision);
  const { value: listing, problem } = useLoaded(load, revision);
  if (listing?.isOn) return <Browser listing={listing} />;
  return (
    <Page title={TITLE} lead={LEAD}>
      {listing ? <SetUp folder={listing.folder} /> : !problem && <Loading what="the project’s memory" />}
      <Problem message={problem} />
    </Page>
  );
}

function SetUp({ folder }: { folder: string }): ReactNode {
  const { start, isPending, problem } = useAction();
  return (
    <>
      <Prose
        text={`Setting it up adds a workflow and a first spec to \`${folder}/\` in your checkout, for you to commit.`}
      />
      <Problem message={problem} />
      <Button
        tone="primary"
        className="self-start"
        disabled={isPending}
        onClick={() => start(() => api.initKnowledge().then(refreshMemory))}
      >
        Set up project memory
      </Button>
    </>
  );
}

function Browser({ listing }: { listing: KnowledgeListing }): ReactNode {
  const tab = useMemory((state) => state.tab);
  const path = useMemory((state) => state.path) ?? `${listing.folder}/workflow.md`;
  const [dialog, setDialog] = useState<'spec' | 'update' | null>(null);
  const close = (): void => setDialog(null);
  return (
    <main className="flex min-w-0 flex-1 flex-col gap-2 px-4 pt-3 pb-4">
      <div className="flex items-center gap-2">
        <h1 className="text-lg font-semibold">{TITLE}</h1>
        <code className="flex-1 text-dim">{listing.folder}/</code>
        <Button onClick={() => setDialog('update')}>Update templates</Button>
        <Button onClick={() => setDialog('spec')}>New spec</Button>
        <ScoutButton listing={listing} />
      </div>
      <Tabs.Root
        value={tab}
        onValueChange={(chosen) => useMemory.setState({ tab: chosen as typeof tab })}
        className="flex min-h-0 flex-1 flex-col gap-3"
      >
        <TabList label="Views of the memory" tabs={TABS} />
        <Tabs.Content key={tab} value={tab} className="relative flex min-h-0 flex-1 gap-3">
          {tab === 'Files' && (
            <>
              <FileList listing={listing} current={path} />
              <FilePane key={path} path={path} listing={listing} />
            </>
          )}
          {tab === 'Tasks' && <TasksTab />}
          {tab === 'Preview' && <PreviewTab />}
        </Tabs.Content>
      </Tabs.Root>
      {dialog === 'spec' && <NewSpecDialog onClose={close} />}
      {dialog === 'update' && <UpdateDialog onClose={close} />}
    </main>
  );
}
