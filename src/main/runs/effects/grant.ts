// When the sandbox is what broke a command, the user is told so and offered the grant.
import { type Dossier, STOP } from '#shared/dossier';
import { addGrants, describeGrants, type Grants } from '#shared/guard';
import { someOf } from '#shared/text';
import { inheritedVariables } from '../../guard/launch.ts';
import { missingGrant } from '../../guard/sandbox/confine.ts';
import type { Lane } from '../../lanes/lane.ts';
import { type Confined, confinementOf } from '../../lanes/launch.ts';
import { saveGrant } from '../../settings/grants.ts';
import type { Step } from '../step.ts';

export interface Broken extends Confined {
  /** What failed, as the subject of a sentence. */
  what: string;
  terminal: string;
  output: string;
}

/** Whether the user has granted something, so that the command should be run again. */
export async function offerGrant(step: Step, lane: Lane, broken: Broken): Promise<boolean> {
  const confinement = await confinementOf(step.project, lane, step.run.settings, broken);
  const grant =
    confinement && missingGrant(confinement, inheritedVariables(), broken.output, broken.purpose === 'setup');
  const wants = describeGrants(grant ?? {});
  if (!grant || wants.every((want) => step.run.settings.sandbox.declined.includes(want))) return false;

  const { option } = await step.ask(`grant ${broken.terminal}`, dossier(lane, broken, grant), step.signal);
  const { settings } = step.run;
  const { grants, declined } = settings.sandbox;
  const changes = option === 'grant' ? { grants: addGrants(grants, grant) } : { declined: [...declined, ...wants] };
  if (option === 'grant') saveGrant(step.project.store, grant);
  step.changeRun({ settings: { ...settings, sandbox: { ...settings.sandbox, ...changes } } });
  return option === 'grant';
}

function dossier(lane: Lane, { what, terminal, output }: Broken, grant: Partial<Grants>): Dossier {
  const wants = someOf(describeGrants(grant), 15);
  const exposure = grant.registries
    ? 'Setup runs the install scripts of the lane, including any that an agent has changed.'
    : 'Every agent and check of this project gets it, and the network is open.';
  return {
    form: 'blocked',
    gate: 'blocked',
    reason: 'missing_authority',
    title: `The sandbox seems to have broken ${what}`,
    why: 'Only you can open the sandbox further. No repair has been spent.',
    unblock: `Going by its output, it needs to ${wants}. ${exposure}`,
    verified: [{ text: `It failed, and in the sandbox it may not ${wants}`, passed: false, terminal }],
    output,
    lane: lane.name,
    task: lane.task ?? undefined,
    options: [
      {
        id: 'grant',
        label: 'Grant it and run again',
        effect: 'Kept for this project. `espalier trust --revoke-grants` takes it back.',
      },
      {
        id: 'refuse',
        label: 'Do not grant it',
        effect: 'It counts as an ordinary failure, and this run does not ask for it again.',
      },
      STOP,
    ],
  };
}
