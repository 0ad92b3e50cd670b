// How well the words of a step name a candidate, be it a widget of the registry or an element of the live screen.
import {
  compareNames,
  isDestructiveWord,
  isSameName,
  namesIcon,
  sameWord,
  STOP_WORDS,
  toWords,
} from '@maestrosmith/language';
import { type ElementRole, isBadge, piecesOf } from '@maestrosmith/screen';
import type { Kind, Target } from '@maestrosmith/steps';
import type { Use } from '../scene.ts';

export const FIT = {
  identical: 0,
  respelt: 1,
  synonym: 1.5,
  id: 2,
  icon: 2.2,
  partOfId: 2.5,
  part: 3,
  line: 3.5,
  partOfIcon: 4,
  guess: 5,
} as const;
/** Added where a text, and no control, bears the name. */
const NOT_A_CONTROL = 0.4;
const UNKNOWN_NOUN = 1.25;

/** A switch that is called "Enable sound" is the switch of the sound. */
const SWITCHES_ON = /^(?:enable|allow|show|use) (?=\S)/i;

export interface Candidate {
  names: string[];
  /** All that it shows, where the app is in view. */
  lines?: string[];
  id?: string;
  /** The glyph that it is drawn as, where the app is in view. */
  icon?: string;
  /** It has no room for its label. */
  isSquare?: boolean;
  /** Unknown for a widget whose registry says only its name. */
  role?: ElementRole;
}

const ROLES_OF_KIND: Record<Kind, ElementRole[]> = {
  button: ['button', 'tab', 'dropdown', 'toggle'],
  icon: ['button', 'tab', 'dropdown', 'toggle'],
  field: ['field', 'dropdown'],
  toggle: ['toggle'],
  dropdown: ['dropdown', 'button'],
  tab: ['tab', 'button'],
  row: ['button', 'toggle', 'text'],
  message: ['text', 'title'],
  title: ['text', 'title'],
  menu: ['button', 'dropdown'],
  readout: ['text'],
};

/** Flutter marks no role on a text that a detector wraps, and a date "field" is a button, so a tap may go to either. */
export function isOfKind(role: ElementRole | undefined, kind: Kind | undefined, use: Use): boolean {
  if (role === undefined) return true;
  if (use === 'type') return role === 'field';
  if (use === 'toggle') return role === 'toggle';
  if (kind === undefined) return use === 'look' || role !== 'title';
  const isTapped = use !== 'look' && role === (kind === 'field' ? 'button' : 'text');
  return ROLES_OF_KIND[kind].includes(role) || isTapped;
}

/** "Save" may mean "Save meal", and "Weight" the field "Weight (lbs)". "Delete" never means "Delete account". */
function mayBePartOf(said: string, label: string, role: ElementRole | undefined, use: Use): boolean {
  if (role === 'field' || role === 'toggle' || role === 'dropdown') return true;
  const words = toWords(label);
  if (use === 'look' || role === 'text' || role === 'title') return false;
  const given = toWords(said);
  if (words.some(isDestructiveWord)) return words.slice(given.length).join() === 'now';
  return sameWord(words[0] ?? '', given[0] ?? '') || (use === 'go' && sameWord(words.at(-1) ?? '', given.at(-1) ?? ''));
}

function fitOfName(said: string, quoted: boolean, { names, lines, id, role }: Candidate, use: Use): number {
  const fits = names.map((label) => {
    const { relation, onlyInA } = compareNames(
      said,
      role === 'toggle' && !SWITCHES_ON.test(said) ? label.replace(SWITCHES_ON, '') : label,
    );
    if (relation === 'identical' || relation === 'respelt') return FIT[relation];
    if (relation === 'synonym' && !quoted) return FIT.synonym;
    return relation === 'narrower' && onlyInA.length === 0 && mayBePartOf(said, label, role, use) ? FIT.part : Infinity;
  });
  // A tap on any line of a card is a tap on the card.
  if (use === 'tap' && role === 'button' && lines?.some((line) => compareNames(said, line).relation === 'identical'))
    fits.push(FIT.line);
  // A link may be the end of a longer text, and a caption any line of a section that the app has merged.
  const parts = use === 'look' ? lines : use === 'tap' && lines?.length === 1 && role !== 'title' ? lines : [];
  const isPiece = (line: string): boolean => {
    const pieces = piecesOf(line).flatMap(({ text }) => (use === 'look' ? text.split(': ', 1) : text));
    return (use === 'look' ? pieces : pieces.slice(-1)).some(
      (text) => compareNames(said, text).relation === 'identical',
    );
  };
  if (parts?.some((line) => isPiece(line) && (use === 'look' || line.includes('? ')))) fits.push(FIT.line);
  // A quoted text is a label, so an identifier cannot stand in for another one.
  if (id !== undefined && (!quoted || names.length === 0 || said === id)) {
    const { relation, onlyInA, onlyInB } = compareNames(said, id);
    const lacksOnlyLinks =
      relation === 'narrower' && onlyInB.length === 0 && onlyInA.every((word) => STOP_WORDS.has(word));
    if (isSameName(relation) || lacksOnlyLinks) fits.push(FIT.id);
  }
  return Math.min(...fits);
}

/** Flutter calls the button of a drawer "Open navigation menu". */
export function isMenuButton({ names, id, icon }: Candidate): boolean {
  return [...names, id ?? '', icon ?? ''].some((name) =>
    /^(?:open )?(?:\w+ )?(?:menu|drawer)(?: button)?$/.test(toWords(name).join(' ')),
  );
}

/** Flutter calls the three dots of a bar "Show menu". */
const isOverflow = ({ names, icon }: Candidate): boolean =>
  names[0] === 'Show menu' || icon?.startsWith('more_') === true;

/** A control that has a label is called by its picture only where the step says "icon" or "button", or types the sign. */
function fitOfIcon({ name = '', kind, place, quoted }: Target, candidate: Candidate, use: Use): number {
  const { names, icon = isOverflow(candidate) ? 'more_vert' : undefined } = candidate;
  const isMeant = names.every(isBadge) || kind === 'icon' || (kind === 'button' && !quoted) || !/\p{L}{2}/u.test(name);
  const likeness = icon !== undefined && isMeant && (use !== 'goal' || place) ? namesIcon(name, icon) : undefined;
  if (likeness === 'exact') return FIT.icon;
  return likeness === 'part' && (kind === 'icon' || kind === 'button' || use === 'goal') ? FIT.partOfIcon : Infinity;
}

export function isByIcon(fit: number): boolean {
  return fit === FIT.icon || fit === FIT.partOfIcon;
}

/** Infinity where the target does not name the candidate. */
export function fitOf(target: Target, candidate: Candidate, use: Use): number {
  const { name, quoted = false, kind, noun } = target;
  const { role, names, id } = candidate;
  // One types into a search bar, and reads any other.
  if (noun === 'bar' && name === undefined && use === 'look') return Infinity;
  const penalty = use !== 'look' && (role === 'text' || role === 'title') ? NOT_A_CONTROL : 0;
  // In "Block card" the noun is part of the label.
  const nounWords = toWords(noun ?? '');
  const hasNoun = nounWords.length > 0 && toWords([...names, id].join(' ')).includes(nounWords.at(-1) ?? '');
  const withNoun =
    hasNoun && !quoted && isOfKind(role, undefined, use)
      ? fitOfName(`${name ?? ''} ${noun}`.trim(), false, candidate, use)
      : Infinity;
  if (!isOfKind(role, kind, use)) return (withNoun < FIT.id ? withNoun : Infinity) + penalty;
  if (kind === 'menu')
    return isMenuButton(candidate) ? (isOverflow(candidate) ? FIT.part : FIT.respelt) + penalty : Infinity;
  // Nobody sees the tooltip of an icon, so "the reset icon" says all that shows of "Reset All".
  const isVerbOfIcon =
    kind === 'icon' && candidate.isSquare && toWords(names[0] ?? '')[0] === toWords(name ?? '').join(' ');
  const alone =
    name === undefined
      ? FIT.part
      : Math.min(fitOfName(name, quoted, candidate, use), isVerbOfIcon ? FIT.line : Infinity);
  // A noun that is no sort of widget may as well be the end of another label.
  if (use === 'go' && noun !== undefined && kind === undefined && !quoted) return withNoun + penalty;
  const doubt = (noun !== undefined && kind === undefined) || target.aside !== undefined ? UNKNOWN_NOUN : 0;
  return Math.min(Math.min(alone, fitOfIcon(target, candidate, use)) + doubt, withNoun) + penalty;
}

/** Whether all the words of a name are among those that the app is known by. */
export function namesApp(name: string, knownAs: string): boolean {
  const known = toWords(`${knownAs} app`);
  return toWords(name).every((word) => known.includes(word));
}

/** The candidates that fit best, and how well. */
export function bestOf<Item>(items: Item[], fit: (item: Item) => number): { fit: number; best: Item[] } {
  const fits = items.map(fit);
  const least = fits.reduce((lowest, each) => Math.min(lowest, each), Infinity);
  return { fit: least, best: least === Infinity ? [] : items.filter((_item, at) => fits[at] === least) };
}

export function describeTarget({ name, noun, kind, id }: Target): string {
  return name === undefined ? (id ?? `the ${noun ?? kind ?? 'element'}`) : `"${name}"`;
}
