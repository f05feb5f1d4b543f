// Espalier writes under the user's login, so a hidden marker tells its comments from theirs.

const MARKER = /<!-- espalier: ([^>\n]+) -->\s*$/;

export function withMarker(body: string, marker: string): string {
  return `${body}\n\n<!-- espalier: ${marker} -->`;
}

/** Null for a comment that is not Espalier's. Anyone can type a marker, so its author counts too. */
export function markerOf({ author, body }: { author: string; body: string }, viewer: string): string | null {
  return author === viewer ? (MARKER.exec(body)?.[1] ?? null) : null;
}

export function answerMarker(comment: string): string {
  return `answered ${comment}`;
}
