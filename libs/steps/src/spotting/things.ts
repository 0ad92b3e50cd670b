// A noun phrase: a text of the app, with the tester's words for what sort of thing it is and where.
import type { AREAS, Kind, Place, State } from '../plan.ts';
import type { Name } from '../targets.ts';

export interface Label extends Name {
  /** The app has shown it, or the case has typed it. */
  isKnown?: boolean;
}

export type Relation = Extract<Place, { anchor: unknown }>['relation'];

/** `next`: nothing is between the two. */
export type Position =
  | { relation: Relation; thing: Thing; next?: boolean }
  | { relation: 'corner'; place: Place & { relation: 'corner' } }
  | { relation: 'end'; ordinal: 1 | -1 };

export interface Thing {
  label?: Label;
  /** What stands after its label: the "sara" of "Username sara". */
  value?: Label;
  /** The tester's words before the label, or all of them where it has none, and those after it. */
  lead: string[];
  trail: string[];
  /** All those as one name, where nothing in it is quoted. */
  whole?: string;
  kind?: Kind;
  area?: (typeof AREAS)[number];
  /** The words that gave its kind or its area. */
  noun?: string;
  /** It has no name of its own. What the user or the app has may be anywhere. */
  stands?: 'it' | 'user' | 'app';
  article?: 'a' | 'the' | 'no' | 'all';
  only?: boolean;
  isNew?: boolean;
  isToday?: boolean;
  isSame?: boolean;
  isPlural?: boolean;
  ordinal?: number;
  count?: number;
  state?: State;
  positions: Position[];
  /** What it is said to come with. */
  contents: Thing[];
  /** What stands in brackets after it. */
  asides: Thing[];
}

export function noThing(): Thing {
  return { lead: [], trail: [], positions: [], contents: [], asides: [] };
}

export const it = (): Thing => ({ ...noThing(), stands: 'it' });

/** Without what is said after its name. */
export const bare = (thing: Thing): Thing => ({ ...thing, positions: [], contents: [], asides: [] });

export const thingAt = (position?: Position): Thing | undefined =>
  position && 'thing' in position ? position.thing : undefined;

/** A price or a count, and no name that starts with a digit. */
export const isAmount = (label?: Label): boolean => /^[^\p{L}\d]{0,3}\d[^\p{L}]*$/u.test(label?.name ?? '');

export const hasName = ({ label, lead }: Thing): boolean => label !== undefined || lead.length > 0;

export const isMereText = ({ label, value, lead, trail, kind, positions, contents, article }: Thing): boolean =>
  label !== undefined &&
  !value &&
  lead.length + trail.length + positions.length + contents.length === 0 &&
  article !== 'no' &&
  (!kind || kind === 'message');
