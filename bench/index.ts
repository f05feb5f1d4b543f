// `npm run bench [-- launch|echo|wave|hook|plan|insights] [--json]`
import { cpus } from 'node:os';
import { type Figure, formatFigure } from './figures.ts';
import { measureHook } from './hook.ts';
import { measureKeyEcho } from './key-echo.ts';
import { measureInsights, measureLargePlan } from './large.ts';
import { measureLaunch } from './launch.ts';
import { measureWaves } from './waves.ts';

const BENCHMARKS: Record<string, () => Promise<Figure[]>> = {
  launch: measureLaunch,
  echo: measureKeyEcho,
  wave: measureWaves,
  hook: measureHook,
  plan: measureLargePlan,
  insights: measureInsights,
};

const words = process.argv.slice(2);
const isJson = words.includes('--json');
const chosen = Object.entries(BENCHMARKS).filter(([name]) => words.includes(name));
const machine = `${cpus().length} × ${cpus()[0]?.model}, ${process.platform}, Electron ${process.versions.electron}`;
const figures: Figure[] = [];

if (!isJson) console.log(machine);
for (const [, measure] of chosen.length > 0 ? chosen : Object.entries(BENCHMARKS)) {
  const results = await measure();
  figures.push(...results);
  if (!isJson) console.log(results.map(formatFigure).join('\n'));
}
if (isJson) console.log(JSON.stringify({ machine, figures }, null, 2));
