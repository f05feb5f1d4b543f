import { type ReactNode, useEffect } from 'react';
import { Button } from '../../ui/button.tsx';
import { Page } from '../../ui/page.tsx';
import { Loading, Problem } from '../../ui/states.tsx';
import { SettingsPage } from '../project/settings-page.tsx';
import { refreshProject, useProject } from '../project/store.ts';
import { RequestForm } from './request-form.tsx';

const NO_COMMIT =
  'This repository has no commit to start from. Make one:\n`git add -A && git commit -m "First commit"`';

/** The request box, or whatever has to be settled before it. */
export function RequestPage(): ReactNode {
  const { checkout, settings } = useProject();
  useEffect(refreshProject, []);

  const obstacle = checkout.problem ?? (checkout.value?.head === null ? NO_COMMIT : null);
  if (obstacle) {
    return (
      <Page title="No run can start yet" lead="Every run starts from a commit, on a branch of its own.">
        <Problem message={obstacle}>
          <Button onClick={refreshProject}>Look again</Button>
        </Problem>
      </Page>
    );
  }
  if (!checkout.value) return <Loading what="the project" />;
  if (!settings.value?.trusted || settings.value.source === 'proposed') return <SettingsPage />;
  return (
    <Page title="New request" lead="The work happens on a branch of its own. Your checkout stays as it is.">
      <RequestForm checkout={checkout.value} view={settings.value} />
    </Page>
  );
}
