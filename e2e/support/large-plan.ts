/** `width` tasks to a Wave, each after two of the Wave before, with a criterion of its own. */
export function largePlan(size: number, width: number = 10) {
  const numbers = Array.from({ length: size }, (_, index) => index);
  const tasks = numbers.map((index) => ({
    id: `t${index}`,
    goal: `Move module ${index} to the new ledger client`,
    scope: [`src/module-${index}/**`, `test/module-${index}.test.ts`],
    verify: `test -d src/module-${index}`,
    after: index < width ? [] : [...new Set([index - width, index - width - (index % width)])].map((one) => `t${one}`),
    criteria: [`AC-${index}`],
  }));
  const criteria = numbers.map((index) => ({
    id: `AC-${index}`,
    text: `Module ${index} gives the totals that it gave`,
  }));
  return { tasks, criteria };
}
