/** Something wrong with a file of the knowledge folder. The rest still loads. */
export interface FileProblem {
  /** From the repository's root. */
  file: string;
  line: number | null;
  /** A sentence that names the cause and the remedy. */
  message: string;
}

export function describeProblem({ file, line, message }: FileProblem): string {
  return `${file}${line === null ? '' : `:${line}`}: ${message}`;
}
