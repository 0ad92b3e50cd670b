import type { Screen } from '@maestrosmith/contracts';
import type { PlainMap } from '@maestrosmith/flow';
import { escapeRegex } from '@maestrosmith/registry';
import { MASK } from '@maestrosmith/runtime';
import { toAssertion } from '../../rules/checks.ts';
import { type Element, elementsOf, listOf, nameOf } from '../screen/elements.ts';
import { matchesOf, patternOf, plainSelectorFor, rawTextOf, selectorFor, selectorWith } from '../screen/selectors.ts';
import { type Session, Stuck } from '../session.ts';

/** An assertion that holds on the screen as it is. */
export interface Proof {
  selector: PlainMap;
  absent: boolean;
}

/** References, dates and times differ from run to run. */
const PASSING_NUMBER = /\d{1,2}:\d\d(?::\d\d)?|(?<=(?:ref|reference|id|no|number|#)\W{0,3})\d{3,}/gi;

function holds(screen: Screen, { selector, absent }: Proof): boolean {
  return matchesOf(screen, selector).length > 0 !== absent;
}

export function heldBefore(session: Session, proof: Proof): boolean {
  return session.earlier.every((screen) => holds(screen, proof));
}

/** A title often repeats the button that led to it. A new neighbour in the selector tells the two apart. */
function ableToFail(session: Session, element: Element, selector: PlainMap | undefined): Proof {
  if (!selector) throw new Stuck(`No selector matches only ${nameOf(element)}. Give it an identifier.`);
  const proof = { selector, absent: false };
  if (!heldBefore(session, proof) || !session.isNew(element)) return proof;
  for (const other of elementsOf(session.screen).filter(
    (each) => each.node.box.y > element.node.box.y && session.isNew(each) && (each.names[0]?.length ?? 0) < 60,
  )) {
    const above = plainSelectorFor(session.screen, other);
    const sharper = above && { selector: { ...selector, above }, absent: false };
    if (sharper && holds(session.screen, sharper) && !heldBefore(session, sharper)) return sharper;
  }
  return proof;
}

/** That an element is there, in a state if one is given. */
export function proofOfElement(session: Session, element: Element, state?: PlainMap): Proof {
  const { screen } = session;
  return ableToFail(session, element, state ? selectorWith(screen, element, state) : selectorFor(screen, element));
}

/** That an element says what it says. An id alone would pass whatever the text. */
export function proofOfText(session: Session, element: Element, claim: string): Proof {
  const bearer = element.namedBy ?? element.node;
  const raw = rawTextOf(bearer) ?? '';
  if (raw.replaceAll(MASK, '').trim() === '')
    throw new Stuck('The text that shows is a secret, so it cannot be asserted.');
  const text = patternOf(raw).replace(PASSING_NUMBER, (number) => (claim.includes(number) ? number : '[\\d:]+'));
  const shown = { ...element, node: bearer, idNode: bearer === element.node ? element.idNode : undefined };
  return ableToFail(session, element, selectorWith(session.screen, shown, { text }));
}

/** That a field holds its value. `variable` stands for a value that the flow must not spell out. */
export function proofOfValue(session: Session, field: Element, variable?: string): Proof {
  const { text = '', secure } = field.node;
  if (secure || (text.includes(MASK) && variable === undefined))
    throw new Stuck(`${nameOf(field)} hides its text, so no assertion can read it.`);
  const proof = proofOfElement(session, field, { text: escapeRegex(text) });
  return variable === undefined ? proof : { selector: { ...proof.selector, text: variable }, absent: false };
}

/** Writes assertions into the flow. The replay runs them, so they cost no trip to the app now. */
export function record(session: Session, claim: string, proofs: Proof[], timeoutMs?: number): void {
  session.commands.push(...proofs.map((proof) => toAssertion({ ...proof, warnings: [] }, timeoutMs)));
  if (proofs.every((proof) => heldBefore(session, proof)))
    session.warnings.push(
      `"${claim}" already held before the step, so its assertion cannot show that the step worked.`,
    );
}

export function whatShows(session: Session): string {
  const all = elementsOf(session.screen).toSorted((a, b) => Number(a.control) - Number(b.control));
  const fresh = all.filter((element) => session.isNew(element));
  return fresh.length > 0
    ? `The step brought ${listOf(fresh)}.`
    : `The step brought no new text. The screen shows ${listOf(all)}.`;
}
