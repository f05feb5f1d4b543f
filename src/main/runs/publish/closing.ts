const CLOSING =
  /\b((?:clos|resolv)e[sd]?|fix(?:e[sd])?)(:?\s+)(?=([\w.-]{1,100}\/[\w.-]{1,100})?#\d|GH-\d|https?:\S{1,300}\/(issues|pull)\/\d)/gi;

/** For a commit's message. Once it was merged, an agent's "fixes #77" would close an issue that the user did not choose. */
export function withoutClosing(message: string): string {
  return message.replaceAll(CLOSING, '$1$2ticket ');
}
