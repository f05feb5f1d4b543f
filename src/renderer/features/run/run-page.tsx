import { Tabs } from 'radix-ui';
import { lazy, type ReactNode, Suspense } from 'react';
import type { RunDetail } from '#shared/run';
import { proposalOf } from '#shared/tasks';
import { useCommand } from '../../app/commands.ts';
import { Loading, Problem } from '../../ui/states.tsx';
import { TabList } from '../../ui/tab-list.tsx';
import { ChangesTab } from '../changes/changes-tab.tsx';
import { contractPanels } from '../contract/panels.tsx';
import { DossierPanel } from '../dossier/dossier-panel.tsx';
import { GatesTab } from '../gates/gates-tab.tsx';
import { LogDialog } from '../gates/log-dialog.tsx';
import { LabCommands } from '../lab/lab-commands.tsx';
import { labPanels } from '../lab/panels.tsx';
import { LanesTab } from '../lanes/lanes-tab.tsx';
import { ReviseDialog } from '../plan/revise-dialog.tsx';
import { PullTab } from '../pulls/pull-tab.tsx';
import { Review } from '../review/review.tsx';
import { useRuns } from '../runs/store.ts';
import { ProposalBanner } from '../tasks/proposal-banner.tsx';
import { RunTeam } from '../team/run-team.tsx';
import { UsageTab } from '../usage/usage-tab.tsx';
import { OutcomeTab } from './outcome-tab.tsx';
import { RunHeader } from './run-header.tsx';
import { StopDialog } from './stop-dialog.tsx';
import { changeView, type Tab, TABS, useRunView } from './store.ts';

const PlanTab = lazy(() => import('../plan/plan-tab.tsx'));
const ProposalTab = lazy(() => import('../tasks/proposal-tab.tsx'));
const PlanEditor = lazy(() => import('../plan/plan-editor.tsx'));

export function RunPage(): ReactNode {
  const { value: detail, problem } = useRuns((state) => state.detail);
  return (
    <>
      <main className="@container flex min-w-0 flex-1 flex-col gap-2 px-4 pt-3 pb-3">
        <Problem message={problem} />
        {!detail && !problem && <Loading what="the run" />}
        {detail && (
          <>
            <RunHeader detail={detail} />
            <RunTeam detail={detail} />
            <Review detail={detail} />
            <ProposalBanner detail={detail} />
            {detail.progress.kind === 'lab' && <LabCommands detail={detail} lab={detail.progress} />}
            <RunTabs detail={detail} />
            <Suspense>
              <RunDialogs detail={detail} />
            </Suspense>
          </>
        )}
      </main>
      {detail && <DossierPanel detail={detail} />}
    </>
  );
}

function naturalTab({ progress }: RunDetail): Tab {
  if (progress.kind === 'pull') return 'Status';
  if (progress.kind === 'memory' && proposalOf(progress)?.status === 'waiting') return 'Specs';
  if (progress.outcome) return 'Outcome';
  if (progress.kind === 'direct' || progress.kind === 'memory' || progress.phase !== 'approval') return 'Lanes';
  return progress.kind === 'plan' ? 'Plan' : 'Proposal';
}

function RunTabs({ detail }: { detail: RunDetail }): ReactNode {
  const { progress } = detail;
  const isPlan = progress.kind === 'plan';
  const hasGates = isPlan || detail.gates.length > 0 || detail.denials.length > 0;
  const proposal = proposalOf(progress);
  const panels: Partial<Record<Tab, ReactNode>> = {
    Outcome: progress.outcome && <OutcomeTab detail={detail} outcome={progress.outcome} />,
    Lanes: <LanesTab detail={detail} />,
    Plan: isPlan && <PlanTab detail={detail} progress={progress} />,
    ...(isPlan && contractPanels(detail, progress)),
    Changes: <ChangesTab detail={detail} />,
    Specs: proposal && <ProposalTab run={detail.run} proposal={proposal} />,
    Gates: hasGates && <GatesTab detail={detail} />,
    ...(progress.kind === 'pull' && {
      Status: <PullTab detail={detail} pull={progress} />,
      Outcome: null,
      Changes: null,
    }),
    Usage: Object.keys(detail.settings.roles).length > 0 && <UsageTab detail={detail} />,
    ...(progress.kind === 'lab' && labPanels({ detail, lab: progress })),
  };
  const tabs = TABS.filter((tab) => Boolean(panels[tab]));
  const chosen = useRunView((state) => state.tab);
  const shown = chosen && panels[chosen] ? chosen : naturalTab(detail);
  useCommand('showLanes', () => changeView({ tab: 'Lanes' }));
  useCommand('showPlan', () => changeView({ tab: 'Plan' }), isPlan);
  useCommand('showChanges', () => changeView({ tab: 'Changes' }), panels.Changes !== null);
  useCommand('showGates', () => changeView({ tab: 'Gates' }), hasGates);

  return (
    <Tabs.Root
      value={shown}
      onValueChange={(tab) => changeView({ tab: tab as Tab })}
      className="flex min-h-0 flex-1 flex-col gap-3"
    >
      <TabList label="Views of the run" tabs={tabs} />
      <Tabs.Content key={shown} value={shown} className="relative flex min-h-0 flex-1 flex-col gap-3 overflow-y-auto">
        <Suspense fallback={<Loading what="the view" />}>{panels[shown]}</Suspense>
      </Tabs.Content>
    </Tabs.Root>
  );
}

function RunDialogs({ detail }: { detail: RunDetail }): ReactNode {
  const { dialog, log } = useRunView();
  const { run, progress } = detail;
  if (log) return <LogDialog detail={detail} {...log} />;
  if (dialog === 'stop') return <StopDialog run={run} />;
  if (progress.kind !== 'plan') return null;
  if (dialog === 'revise') return <ReviseDialog run={run.id} progress={progress} />;
  return dialog === 'edit' && progress.plan && <PlanEditor run={run.id} progress={progress} plan={progress.plan} />;
}
