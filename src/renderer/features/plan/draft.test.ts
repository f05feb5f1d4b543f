import { expect, test } from 'vitest';
import { planSchema } from '#shared/plan';
import { toDraft, toPlan, withoutCriterion } from './draft.ts';

const plan = planSchema.parse({
  title: 'Invoices',
  summary: 'A list',
  refactor: true,
  surfaces: [{ id: 'list', ui: 'human-ui', terms: { I1: 'By number' }, routes: ['/invoices'] }],
  criteria: [
    { id: 'AC-list-1', text: 'Sorted', class: 'property', surface: 'list', source: ['I1'] },
    { id: 'AC-list-2', text: 'Paged', after: ['AC-list-1', 'AC-of-an-earlier-contract'] },
  ],
  tasks: [
    { id: 'a', goal: 'List', scope: 'a', verify: 'test', resources: ['db:schema', 'env'], data_access: 'No cache' },
    { id: 'b', goal: 'Page', scope: 'b', verify: 'test', verify_profile: 'strict', design_profile: 'dense' },
  ],
});

test('the editor drops nothing of a plan', () => {
  expect(toPlan(toDraft(plan))).toEqual(plan);
});

test('a criterion follows the one that it comes after through a rename and a removal', () => {
  const draft = toDraft(plan);
  const [first, second] = draft.criteria;
  const afterOf = (criteria: typeof draft.criteria) => toPlan({ ...draft, criteria }).criteria.at(-1).after;
  expect(afterOf([{ ...first, id: 'AC-list-9' }, second])).toEqual(['AC-list-9', 'AC-of-an-earlier-contract']);
  expect(afterOf(withoutCriterion(draft, first.key).criteria)).toEqual(['AC-of-an-earlier-contract']);
});
