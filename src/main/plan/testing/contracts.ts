// A plan whose contract has no gap, for tests to spoil.
import type { Plan } from '#shared/plan';
import { validatePlan } from '../validate.ts';
import { task } from './simulator.ts';

export const MEMORY = {
  folder: '.espalier',
  root: '/repo',
  developer: 'test',
  journal: '',
  adopted: null,
  parent: null,
  additions: [],
};

export const SURFACE = {
  id: 'export',
  ui: 'api-only',
  state: 'stateless',
  oracle: 'deterministic',
  change_risk: 'local',
  user: 'end-user',
  failure_impact: 'recoverable',
  terms: { I3: 'Only issued invoices', I5: 'Only their own', I6: 'In cents', T3: 'A refusal says why' },
};

export const CRITERION = {
  id: 'AC-export-1',
  text: 'Totals match',
  class: 'property',
  source: ['I3', 'I5', 'I6', 'T3'],
};

export const DESIGN = {
  product_type: 'Billing',
  target_user: 'A bookkeeper',
  brand_tone: 'Calm',
  references: ['A bank statement'],
  sitemap: '/invoices lists them',
  style_guide: 'Amounts are right-aligned',
  interactions: 'Export is disabled while the list is empty',
  wireframes: [{ screen: 'invoices', drawing: '| Invoices [Export] |' }],
};

export function planWith(changes: object = {}): Plan {
  const tasks = [task('a', { criteria: [CRITERION.id] })];
  const checked = validatePlan({ title: 'A plan', surfaces: [SURFACE], criteria: [CRITERION], tasks, ...changes });
  if (!checked.ok) throw new Error(checked.problems.join('\n'));
  return checked.value;
}
