import { UserError } from '#shared/errors';
import type { LabProgress } from '#shared/lab';
import type { ChangeRequest } from '#shared/review';
import { changed, findHypothesis, type LabInput, retried } from './input.ts';

/** Each hypothesis that a request addresses gets a new attempt, from its commit. `chosen` is the one that the note is for. */
export function followedUp(input: LabInput, progress: LabProgress, request: ChangeRequest, chosen?: string): LabInput {
  const { note, comments } = request;
  const noted = note ? (chosen ?? (comments.length === 0 ? progress.leader : null)) : null;
  const ids = new Set([noted, ...comments.map(({ task }) => task)].filter((id) => id !== null));
  if (ids.size === 0) throw new UserError('bad_input', 'No lane leads, so name the hypothesis that is to change.');

  return [...ids].reduce((amended, id) => {
    const unit = findHypothesis(progress.units, id);
    const { commit, outcome } = unit;
    if (!commit) {
      const remedy = outcome === null ? 'Send this when its agent has finished.' : 'Retry it with a note instead.';
      throw new UserError('bad_input', `Hypothesis ${id} has no commit to change. ${remedy}`);
    }
    const own = { note, comments: comments.filter(({ task }) => task === id) };
    return changed(retried(amended, unit), id, { followUp: { commit, request: own } });
  }, input);
}
