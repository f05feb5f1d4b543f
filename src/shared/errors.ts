export type ErrorCode =
  | 'bad_input'
  | 'bad_plan'
  | 'bad_config'
  | 'not_a_repository'
  | 'missing_agent'
  | 'not_found'
  | 'untrusted'
  | 'disconnected'
  | 'failed';

/** An error whose message is for the user: it names the cause and the remedy. */
export class UserError extends Error {
  constructor(code: ErrorCode, message: string) {
    // The code travels in `cause`, which survives a structured clone; other properties do not.
    super(message, { cause: { code } });
  }
}

export function errorCode(error: unknown): string {
  const cause = error instanceof Error ? error.cause : undefined;
  return cause instanceof Object && 'code' in cause && typeof cause.code === 'string' ? cause.code : 'failed';
}

export function errorMessage(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
