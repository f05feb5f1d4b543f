// How a CLI whose hooks are shell lines calls the terminal host.
import { GUARD_SECONDS, HOOK_SECONDS } from './adapter.ts';

// It gives up before the CLI does, because most CLIs run the command when a hook times out.
const MARGIN_SECONDS = 5;

/** The same line at every launch, so that a CLI which asks for trust in a hook asks once. It prints the reply. */
export function hookCommand(name: string, seconds: number = HOOK_SECONDS): string {
  const options = `-qfsS --noproxy '*' -m ${seconds - MARGIN_SECONDS} -H @"$ESPALIER_HOOK_HEADERS" --data-binary @-`;
  return `curl ${options} "$ESPALIER_HOOK_URL/${name}"`;
}

/** Exit code 2 denies the tool, so a hook that cannot be delivered lets nothing through. */
export function guardCommand(name: string): string {
  return `${hookCommand(name, GUARD_SECONDS)} || exit 2`;
}

/** Kept in a file, because any user of the machine can read a command line. */
export function hookHeaders(token: string): string {
  return `Authorization: Bearer ${token}\nExpect:\n`;
}
