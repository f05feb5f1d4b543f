import { expect, test } from 'vitest';
import { planOf, Simulator, task } from './testing/simulator.ts';

const SOUND = task('sound', { goal: 'Add formatCents to src/money.ts' });

function flagged(...tasks: object[]) {
  const run = new Simulator({ plan: planOf(...tasks) }).settle();
  return { run, lines: run.dossier.risks.filter((risk) => risk.startsWith('Thin')) };
}

test.each([
  [{ goal: 'Improve the settings page' }, 'nothing concrete'],
  [{ goal: '設定画面を改善する' }, 'nothing concrete'],
  [{ goal: '优化设置页面' }, 'nothing concrete'],
  [{ goal: 'Update src/cart.ts and its tests as needed' }, 'undecided'],
  [{ verify: 'npm test || true' }, 'cannot fail'],
  [{ verify: 'echo done' }, 'cannot fail'],
  [{ scope: '**' }, 'whole repository'],
  [{ goal: 'Load the invoices from the billing API and show them in InvoiceList' }, 'data_access'],
  [{ goal: 'Give InvoiceList a useQuery hook' }, 'data_access'],
  [{ goal: 'InvoiceList で請求書をサーバーから取得して表示する' }, 'data_access'],
  [{ goal: '在 InvoiceList 中从后端获取发票' }, 'data_access'],
  [{ goal: 'Load InvoiceList from the API', data_access: 'One request on mount, no cache' }, null],
  [{ goal: 'Cache the parsed config in loadConfig' }, null],
  [{ goal: 'Add a GET /api/invoices endpoint that reads the ledger' }, null],
  [{ goal: '請求書の一覧に、支払期限を過ぎた行を赤く表示する機能を追加する' }, null],
  [{ goal: 'Show overdue invoices in red at the top of the list' }, null],
  [{ verify: 'echo 1 | node check.js' }, null],
])('%j is flagged for: %s', (fields, says) => {
  const { lines } = flagged(SOUND, { ...SOUND, id: 'other', ...fields });
  expect(lines).toEqual(says ? [expect.stringMatching(`^Thin task other: .*${says}`)] : []);
});

test('the reviewer is told, and a flag alone neither blocks nor asks', () => {
  const plan = planOf(SOUND, task('vague', { goal: 'Tidy up' }));
  const run = new Simulator({ plan, autonomy: 'autonomous' }).settle();
  expect(run.requests('job')[0].prompt()).toContain('Thin task vague');
  expect(run.now.ending).toBe('done');
});

test('a plan of one task is left alone, unless it is critical', () => {
  const typo = task('typo', { goal: 'Fix the typo', verify: 'true' });
  const { run, lines } = flagged(typo);
  expect(lines).toEqual([]);
  expect(run.requests('job')[0].prompt()).not.toContain('lint');
  expect(flagged({ ...typo, risk: 'critical' }).lines).toHaveLength(2);
});
