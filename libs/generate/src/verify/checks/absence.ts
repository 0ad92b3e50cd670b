import type { Screen } from '@maestrosmith/contracts';
import { escapeRegex } from '@maestrosmith/registry';
import { type Element, elementsOf, idOf, nameOf, valueOf } from '../screen/elements.ts';
import { nameWords } from '../screen/find.ts';
import { matchesOf, plainSelectorFor } from '../screen/selectors.ts';
import { type Session, Stuck } from '../session.ts';
import { holdsPhrase, includesAll, keyOf, stemOf, tellingWords } from '../words.ts';
import { claimedWords } from './paraphrase.ts';
import { witnessOf } from './places.ts';
import type { Proof } from './proof.ts';
import { complains } from './tone.ts';

const PLACE = /^(?:the |an? )?(.*?) ?\b(?:screen|page|dialog|dialogue|pop-? ?up|modal|sheet|window|panel|box)$/i;
const ANY_ERROR = '.*\\b(error|failed|invalid|incorrect|wrong|unable)\\b.*';

function textsOf(element: Element): string[] {
  return [...element.names, valueOf(element)];
}

function stillShows(element: Element): Stuck {
  return new Stuck(`${nameOf(element)} is on the screen.`);
}

/** That a text, as given, is nowhere. */
export function proofOfNoText({ screen, history }: Session, text: string): Proof {
  const isIt = (element: Element): boolean => textsOf(element).some((each) => keyOf(each) === keyOf(text));
  const holder = elementsOf(screen).find((element) => textsOf(element).some((each) => holdsPhrase(each, text)));
  const seen = history.flatMap(elementsOf).findLast(isIt);
  // Once the row "Milk" has gone, the notice "Milk deleted" is no matter.
  if (holder && (!seen || elementsOf(screen).some(isIt))) throw stillShows(holder);
  const exact = { text: escapeRegex((seen && textsOf(seen).find((each) => keyOf(each) === keyOf(text))) ?? text) };
  const within = { text: `.*${escapeRegex(text)}.*` };
  return { selector: seen || matchesOf(screen, within).length > 0 ? exact : within, absent: true };
}

/** That an element which `pick` finds on an earlier screen is not on this one. */
function proofOfGone(session: Session, pick: (screen: Screen) => Element[]): Proof | undefined {
  for (const screen of session.history.toReversed()) {
    for (const element of pick(screen)) {
      const selector = plainSelectorFor(screen, element);
      if (selector && matchesOf(session.screen, selector).length === 0) return { selector, absent: true };
    }
  }
  return undefined;
}

function proofOfClosed(session: Session, name: string): Proof | undefined {
  const isUp = (screen: Screen): boolean =>
    name === '' ? screen.nodes.some(({ role }) => role === 'dialog') : witnessOf(screen, name) !== undefined;
  if (isUp(session.screen)) throw new Stuck('It is still open.');
  const worded = ({ names: [text = ''] }: Element): boolean => /\p{L}/u.test(text) && text !== 'Alert';
  return proofOfGone(session, (screen) => (isUp(screen) ? elementsOf(screen).filter(worded) : []));
}

/** That something described is not there. A guessed wording is always absent, so it must have been seen, or be a control's name. */
export function proofOfAbsence(session: Session, subject: string): Proof | undefined {
  const elements = elementsOf(session.screen);
  const place = PLACE.exec(subject)?.[1];
  if (place !== undefined) return proofOfClosed(session, place);
  const words = nameWords(claimedWords(subject).join(' ')).map(stemOf);
  if (words.length === 0 && /\b(?:error|warning)/i.test(subject)) {
    const complaining = (screen: Screen): Element[] =>
      elementsOf(screen).filter(({ control, names: [text = ''] }) => !control && text.length < 200 && complains(text));
    const [shown] = complaining(session.screen);
    if (shown) throw stillShows(shown);
    return proofOfGone(session, complaining) ?? { selector: { text: ANY_ERROR }, absent: true };
  }
  if (words.length === 0) return undefined;
  const says = (element: Element): boolean =>
    [...textsOf(element), idOf(element) ?? ''].some((text) => includesAll(tellingWords(text).map(stemOf), words));
  const control = /^(?:the |an? )?(.+) (?:button|link|tab|field|checkbox|icon)$/i.exec(subject)?.[1];
  const shown = elements.find((element) => says(element) && (control === undefined || element.control));
  if (shown) throw stillShows(shown);
  const gone = proofOfGone(session, (screen) => elementsOf(screen).filter(says));
  return gone ?? (control !== undefined && /^\p{Lu}/u.test(control) ? proofOfNoText(session, control) : undefined);
}
