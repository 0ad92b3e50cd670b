import type { Catalog, Profile } from '@maestrosmith/registry';

/** What the steps so far say about where the app is. */
export interface Whereabouts {
  catalog?: Catalog;
  screen?: string[];
  /** Words of the title and of the screens passed. */
  context: string[];
  /** What the steps so far have called each identifier. One widget does not go by two names. */
  called?: Map<string, string>;
  /** The widget that the last action was on, and whether it typed there. */
  last?: { profile?: Profile; typed: boolean };
  /** The app was started with its data wiped, so nobody is signed in at first. */
  wiped?: boolean;
}

/** Words that a step may leave out of a name: after typing a message, "Send" is `SendMessage`. */
export function wordsInMind({ context, screen = [], last }: Whereabouts): string[] {
  return [...context, ...screen, ...(last?.typed ? (last.profile?.nameWords ?? []) : [])];
}
