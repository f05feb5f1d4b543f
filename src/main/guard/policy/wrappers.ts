// Programs that run another command, and where in their arguments that command is.
import { afterOptions, hasOption, type Invocation, valuesOf } from './words.ts';

/** A command as its words, or as a line for a shell to read. */
export type Inner = string[] | string;

type Unwrap = (args: string[]) => Inner[];

export const SHELLS: ReadonlySet<string> = new Set(['sh', 'bash', 'zsh', 'dash', 'ksh', 'ash', 'fish']);
export const GIT_VALUED: readonly string[] = [
  '-C',
  '-c',
  '--git-dir',
  '--work-tree',
  '--namespace',
  '--config-env',
  '--attr-source',
];
export const PACKAGE_VALUED: readonly string[] = words('-C --dir --cwd --prefix -F --filter -w --workspace --registry');

const NPX: Unwrap = (args) => [...valuesOf(args, '--call', '-c'), afterOptions(args, words('-p --package -c --call'))];

const WRAPPERS: Record<string, Unwrap> = {
  env: (args) => [...valuesOf(args, '--split-string', '-S'), afterOptions(args, words('-u --unset -C --chdir -S'))],
  command: (args) => (/^-[vV]$/.test(args[0] ?? '') ? [] : [afterOptions(args)]),
  eval: (args) => [args.join(' ')],
  trap: (args) => afterOptions(args).slice(0, 1),
  watch: (args) => [afterOptions(args, words('-n --interval')).join(' ')],
  ssh: (args) => [afterOptions(args, words('-i -p -l -o -F -J -L -R')).slice(1).join(' ')],
  su: (args) => valuesOf(args, '--command', '-c'),
  script: (args) => args.filter((_arg, index) => /^(-\w*c|--command)$/.test(args[index - 1] ?? '')),
  flock: (args) => [...valuesOf(args, '-c'), afterOptions(args, words('-w -E')).slice(1)],
  find: (args) =>
    args.flatMap((arg, index) => {
      if (!/^-(exec|ok)(dir)?$/.test(arg)) return [];
      const end = args.findIndex((word, at) => at > index && (word === ';' || word === '+'));
      return [args.slice(index + 1, end === -1 ? undefined : end)];
    }),
  sudo: prefix('-u -g -h -p -C -D -R -T -U --user --group'),
  doas: prefix('-u'),
  exec: prefix('-a'),
  time: prefix('-f -o'),
  nice: prefix('-n'),
  ionice: prefix('-c -n'),
  stdbuf: prefix('-i -o -e'),
  xargs: prefix('-n -I -P -L -d -s -a -E'),
  parallel: prefix('-j'),
  timeout: prefix('-s -k --signal --kill-after', 1),
  taskset: prefix('', 1),
  dotenv: prefix('-e -c -v'),
  ...Object.fromEntries(
    words('nohup setsid builtin busybox caffeinate unbuffer cross-env corepack').map((name) => [name, prefix('')]),
  ),
  npx: NPX,
  bunx: NPX,
  pnpx: NPX,
  uvx: prefix('--from --with'),
  npm: packageManager(['exec', 'x']),
  pnpm: packageManager(['exec', 'dlx']),
  yarn: packageManager(['exec', 'dlx']),
  bun: packageManager(['x']),
  uv: subcommand('run', '--with --project --python'),
  poetry: subcommand('run'),
  pipenv: subcommand('run'),
  pipx: subcommand('run', '--spec'),
  bundle: subcommand('exec'),
  mise: (args) => (args.includes('--') ? [args.slice(args.indexOf('--') + 1)] : []),
  python: (args) => [afterOptions(args)],
  python3: (args) => [afterOptions(args)],
  git: (args) => {
    const [verb, ...rest] = afterOptions(args, GIT_VALUED);
    if (verb === 'rebase') return valuesOf(rest, '--exec', '-x');
    const runs = (verb === 'submodule' && rest.includes('foreach')) || (verb === 'bisect' && rest[0] === 'run');
    return runs ? [afterOptions(afterOptions(rest).slice(1)).join(' ')] : [];
  },
};

export function innerCommands({ program, args }: Invocation): Inner[] {
  if (SHELLS.has(program)) {
    const hasScript = args.some((arg) => /^-\w*c/.test(arg)) || hasOption(args, '--command');
    return hasScript
      ? afterOptions(
          args,
          args.filter((arg) => /^(-\w*[oO]|--rcfile)$/.test(arg)),
        ).slice(0, 1)
      : [];
  }
  return Object.hasOwn(WRAPPERS, program) ? (WRAPPERS[program]?.(args) ?? []) : [];
}

/** The command follows the options, and `skipped` more words. */
function prefix(valued: string, skipped: number = 0): Unwrap {
  return (args) => {
    const rest = afterOptions(args, words(valued));
    // A long option that we do not know may have taken the next word.
    const isUnsure = /^--[\w-]+$/.test(args[args.length - rest.length - 1] ?? '');
    return [rest.slice(skipped), ...(isUnsure ? [rest.slice(skipped + 1)] : [])];
  };
}

function subcommand(verb: string, valued: string = ''): Unwrap {
  return (args) => {
    const [first, ...rest] = afterOptions(args);
    return first === verb ? [afterOptions(rest, words(valued))] : [];
  };
}

/** `pnpm prisma …` and `yarn prisma …` run an installed program too, as if after `exec`. */
function packageManager(verbs: string[]): Unwrap {
  return (args) => {
    const [first = '', ...rest] = afterOptions(args, PACKAGE_VALUED);
    if (first === 'workspace') return [['yarn', ...rest.slice(1)]];
    return verbs.includes(first) ? NPX(rest) : [[first, ...rest]];
  };
}

function words(list: string): string[] {
  return list.split(' ');
}
