import { expect, test } from 'vitest';
import { judgeReport, judgeUntested } from './mutation-report.ts';
import { changeVariables } from './mutation.ts';

const CHANGED = new Map([
  ['src/a.js', [[2, 3]]],
  ['src/b.js', [[1, 1]]],
]);

function mutant(status, line = 2, lastLine = line) {
  return { mutatorName: 'Any', status, location: { start: { line, column: 1 }, end: { line: lastLine, column: 2 } } };
}

function probe({ isBlocking = true, minMutants = 1, changedConfig = [] } = {}) {
  const shares = ['a', 'b'].map((task) => ({ task, files: [`src/${task}.js`], floor: 75, minMutants }));
  return { tool: { language: 'any', isBlocking }, shares, changedConfig };
}

function judge(mutants, options = {}, name = 'src/a.js') {
  const files = {
    [name]: { source: options.source ?? '', mutants },
    'src/b.js': { source: '', mutants: [mutant('Killed', 1)] },
  };
  const { outcome, remark, culprits } = judgeReport({ files }, CHANGED, probe(options));
  return culprits ?? remark ?? outcome;
}

test('only mutants within the changed lines count, against the floor of the task that changed them', () => {
  const caught = [mutant('Killed'), mutant('Killed'), mutant('Timeout')];
  expect(judge([...caught, mutant('Survived'), mutant('CompileError')])).toBe('passed');
  expect(judge([...caught, mutant('Survived'), mutant('NoCoverage')])).toEqual(['a']);
  expect(judge([mutant('Killed'), mutant('Survived', 1), mutant('Survived', 3, 9)])).toBe('passed');
});

test.each(['./src/a.js', '/lane/src/a.js', 'src\\a.js', 'a.js'])('a report may call the file %s', (name) => {
  expect(judge([mutant('Survived')], {}, name)).toEqual(['a']);
});

test('an advisory language, too few mutants and mutants that were switched off are shown, and do not block', () => {
  expect(judge([mutant('Survived')], { isBlocking: false })).toBe('advisory');
  expect(judge([mutant('Survived')], { minMutants: 2 })).toBe('advisory');
  expect(judge([mutant('Ignored')])).toBe('advisory');
  expect(judgeReport({ files: {} }, CHANGED, probe()).remark).toBe('skipped');
});

test('work that switches mutants off, or changes the tool’s settings, does not pass by that', () => {
  const mutants = [mutant('Killed'), mutant('Ignored', 3)];
  expect(judge(mutants, { source: '// Stryker disable Regex\nnew\nnew' })).toBe('passed');
  expect(judge(mutants, { source: 'old\n// Stryker disable next-line all\nnew' })).toEqual(['a']);
  expect(judge(mutants, { changedConfig: ['stryker.conf.json'] })).toEqual(['a']);
  expect(judge([mutant('Killed')], { changedConfig: ['stryker.conf.json'] })).toBe('advisory');
  expect(judge([mutant('Killed'), mutant('Pending')])).toBe('advisory');
});

test('code that no test runs blocks, unless it is only a few lines', () => {
  expect(judgeUntested(CHANGED, probe({ minMutants: 2 }))).toMatchObject({ outcome: 'failed', culprits: ['a'] });
  expect(judgeUntested(CHANGED, probe({ minMutants: 3 }))).toMatchObject({ outcome: 'passed', remark: 'advisory' });
});

test('a file whose name reads as a glob is given to the tool without its lines', () => {
  const changed = new Map([...CHANGED, ['app/[id],x.ts', [[1, 2]]]]);
  expect(changeVariables(changed).ESPALIER_CHANGED_LINES).toBe('src/a.js:2-3,src/b.js:1-1,app/?id??x.ts');
});
