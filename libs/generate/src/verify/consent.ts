import type { Role, Screen } from '@maestrosmith/contracts';
import { controlSafety, wordSet } from '@maestrosmith/language';
import type { Catalog } from '@maestrosmith/registry';
import { safetyOf } from '@maestrosmith/runtime';
import { type Element, idOf } from './screen/elements.ts';
import { holdsPhrase, includesAll, stemOf, tellingWords } from './words.ts';

/** Words of a name that say what sort of thing it is, or merely that it can be looked at. */
export const NAME_FILLER = wordSet(`button icon link tab tool screen page view see show section panel dialog box field
  input option checkbox toggle switch attempt`);
const HANDLING = wordSet('tap click press hit touch select choose pick double long hold again then');
/** With one of these, it is another control. */
const DISTINGUISHING = wordSet(`all everything later draft not guest anyway another other forever permanently without
  new old current confirm`);
const DESTRUCTIVE = wordSet('delete cancel clear close reset discard erase wipe block unsubscribe deactivate revoke');
/** A checkbox's caption says "Enable logging" where a tester says "logging". */
const CAPTION_VERBS = wordSet('enable use allow turn accept agree');

function commits(word: string): boolean {
  return !/^\d/.test(word) && controlSafety({ kinds: [], names: [word] }) === 'unsafe';
}

/** Whether a name with this word in it is something else than the name without. */
export function changesMeaning(word: string, role: Role | undefined): boolean {
  if (DISTINGUISHING.has(word) || /^\d/.test(word)) return true;
  return role !== 'field' && commits(word) && !(role === 'toggle' && CAPTION_VERBS.has(word));
}

/** The part of an order that says what to do, without what it warns against or hopes to see. */
export function withoutDenials(order: string): string {
  return order.replace(
    /\b(?:without|but not|and not|instead of|rather than|before|except|do not|don['’]t|never)\b.*$/is,
    '',
  );
}

function names(order: string, name: string, role: Role | undefined): boolean {
  if (!/\p{L}/u.test(name)) return holdsPhrase(order, name);
  const asked = tellingWords(order).filter((word) => !NAME_FILLER.has(word) && !HANDLING.has(word));
  const words = tellingWords(name, NAME_FILLER);
  const spare = words.filter((word) => !tellingWords(order).map(stemOf).includes(stemOf(word)));
  if (spare.length === 0) return words.length > 0 || holdsPhrase(order, name);
  if (spare.length === words.length || spare.some((word) => changesMeaning(word, role))) return false;
  const verbs = role === 'toggle' ? [] : words.filter(commits);
  // "Delete the note" is no leave to press "Delete account", nor "Send a message" to press "Send money".
  if (verbs.some((verb) => DESTRUCTIVE.has(verb))) return false;
  const sharesObject = words.length - spare.length > verbs.length;
  return sharesObject || includesAll(words.map(stemOf), asked.map(stemOf));
}

export function mayCommit(screen: Screen, { node, control }: Element, catalog: Catalog | undefined): boolean {
  const safety = safetyOf(screen, node, catalog);
  return control ? safety !== 'safe' : safety === 'unsafe';
}

/** Whether one of a step's orders names this element, and so asks for whatever it does. */
export function isAskedFor(element: Element, orders: string[], catalog: Catalog | undefined): boolean {
  const id = idOf(element);
  const { role } = element.node;
  const listed = id === undefined ? [] : (catalog?.withId(id) ?? []).flatMap(({ label }) => label ?? []);
  const all = [...element.names.flatMap((name) => name.split('\n')), ...listed, ...(id === undefined ? [] : [id])];
  return orders.some(
    (order) =>
      all.some((name) => names(order, name, role)) ||
      (role === 'toggle' &&
        /\bthe (?:\w+(?:st|nd|rd|th) )?(?:check ?box|box|switch|toggle)(?: o(?:n|ff))?$/i.test(order)),
  );
}
