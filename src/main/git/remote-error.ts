import { UserError } from '#shared/errors';

export type RemoteFault =
  /** There is no remote, or no token for it. */
  | 'off'
  | 'unauthorized'
  | 'forbidden'
  | 'not_found'
  /** The request was understood and declined. */
  | 'refused'
  | 'rate_limited'
  | 'server'
  | 'network';

const PASSING: RemoteFault[] = ['rate_limited', 'server', 'network'];

/** A failure of a git remote or of a forge's API. */
export class RemoteError extends UserError {
  readonly fault: RemoteFault;
  /** Whether waiting may cure it. After `server` or `network`, a write may have happened all the same. */
  readonly retryable: boolean;
  /** When a rate limit ends, in this machine's epoch milliseconds. */
  readonly retryAt: number | null;

  constructor(fault: RemoteFault, message: string, retryAt: number | null = null) {
    super(fault === 'not_found' ? 'not_found' : 'failed', message);
    this.fault = fault;
    this.retryable = PASSING.includes(fault);
    this.retryAt = retryAt;
  }
}

export function hasFault(error: unknown, ...faults: RemoteFault[]): error is RemoteError {
  return error instanceof RemoteError && faults.includes(error.fault);
}
