// Reading a program's arguments, without knowing all of its options.

/** A simple command: the program's bare name, its arguments, and the variables set for it alone. */
export interface Invocation {
  program: string;
  args: string[];
  variables: Record<string, string>;
}

/** The arguments from the first that is no option. `valued` are the options that take the next word as their value. */
export function afterOptions(args: string[], valued: readonly string[] = []): string[] {
  let index = 0;
  while (args[index]?.startsWith('-')) {
    if (args[index] === '--') return args.slice(index + 1);
    index += valued.includes(args[index] ?? '') ? 2 : 1;
  }
  return args.slice(index);
}

/** The arguments that are neither options nor the values of `valued` ones. */
export function operands(args: string[], valued: readonly string[] = []): string[] {
  return args.filter((arg, index) => !arg.startsWith('-') && !valued.includes(args[index - 1] ?? ''));
}

/** The values given to an option, as `--name value`, `--name=value`, `-n value` or `-nvalue`. */
export function valuesOf(args: string[], ...names: string[]): string[] {
  return args.flatMap((arg, index) =>
    names.flatMap((name) => {
      if (arg === name) return [args[index + 1] ?? ''];
      const prefix = name.startsWith('--') ? `${name}=` : name;
      return arg.startsWith(prefix) ? [arg.slice(prefix.length)] : [];
    }),
  );
}

export function hasOption(args: string[], ...names: string[]): boolean {
  return valuesOf(args, ...names).length > 0;
}
