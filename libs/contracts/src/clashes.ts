/** A place that two edits of a flow both change. */
export interface Clash {
  /** In your text, from 1. */
  line: number;
  base: string;
  theirs: string;
  yours: string;
}

/** The `details` of a save that was refused for clashing with a newer one. */
export interface EditClash {
  /** The newest version. */
  scriptId: string;
  version: number;
  /** Its text. */
  theirs: string;
  /** The text that was not saved. */
  yours: string;
  /** The edits of both, and only yours where they clash. */
  combined: string;
  clashes: Clash[];
}

export function describeClashes(clashes: Clash[]): string {
  return `both edits change it from ${clashes.length > 1 ? 'lines' : 'line'} ${clashes
    .slice(0, 10)
    .map(({ line }) => line)
    .join(', ')}`;
}
