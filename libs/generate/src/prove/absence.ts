// Claims that something does not show, and claims about errors.
import type { Screen } from '@maestrosmith/contracts';
import { asksForCorrection, tellsOfFailure } from '@maestrosmith/language';
import {
  allTextsOf,
  anyTextBut,
  dayOf,
  describeElement,
  type Element,
  elementsOf,
  inAnyLine,
  isNote,
  isText,
  isToast,
  listElements,
  literalPattern,
  plainHandle,
  popupElements,
  quoteText,
  titleHandles,
  titlesOf,
} from '@maestrosmith/screen';
import type { Claim, Target } from '@maestrosmith/steps';
import { describeTarget, FIT, isOfKind } from '../ground/names.ts';
import { findElement, offersOf, regionOf } from '../live/targets.ts';
import { type Gap, isGap } from '../scene.ts';
import { type Check, holds, type Judgement, MAX_KNOWN_TEXTS, type View } from './checks.ts';
import { placeOf, underField } from './places.ts';
import { isLiteral } from './texts.ts';
import { casePattern, isNearlyShown, type Sighting, sightingsOf } from './wording.ts';

const titleOf = (screen: Screen): string => listElements(titlesOf(screen).filter(({ role }) => role === 'title'));

function sightingsIn(screen: Screen, target: Target, view: View): Sighting[] {
  const region = target.place && regionOf(target.place, { ...view, screen });
  if (isGap(region)) return [];
  return sightingsOf(screen, target).filter(
    ({ element }) => isOfKind(element.role, target.kind, 'look') && (region?.holds(element) ?? true),
  );
}

/** An absence holds on any other screen too, so it comes with a sign of this one. A new sign is the better. */
function signOfScreen({ screen, last }: View): Check[] {
  const signs = titleHandles(screen);
  const steady = signs.filter(({ node }) => !/\d/.test(node.text ?? node.label ?? ''));
  const sign = steady.find(({ selector }) => last && !holds(last, [{ visible: selector }])) ?? steady[0];
  return sign ? [{ visible: sign.selector }] : [];
}

export function judgeAbsent({ target, gone, removed, disputed }: Claim & { kind: 'absent' }, view: View): Judgement {
  const { screen, history, before } = view;
  const said = describeTarget(target);
  if (target.name === undefined || target.ordinal)
    return { reason: 'It does not say which text should be absent. Quote it.' };
  const placed = placeOf(target, view);
  if (isGap(placed)) return placed;
  const { relations } = placed;
  if (!relations) return { reason: `No assertion can say that ${said} is absent from just that place.`, firm: true };
  // What was there before the step gets time to go. Anything else must not show at all.
  const isLeaving = gone || before.some((each) => sightingsIn(each, target, view).length > 0);
  const absent = (line: string): Check => ({ notVisible: { text: line, ...relations }, watched: !isLeaving });

  // A snackbar may name what it has removed.
  const seen = sightingsIn(screen, target, view).filter(
    ({ element, fit }) =>
      (fit === FIT.identical || !isToast(screen, element)) && !(removed && element.role === 'field'),
  );
  const present = seen.find(({ fit }) => fit <= FIT.part || (disputed && fit <= FIT.line));
  if (!present && seen[0])
    return { reason: `${said} shows as part of ${describeElement(seen[0].element)}.`, firm: true };
  if (present) {
    const evidence = `${describeElement(present.element)} is on the screen.`;
    return {
      outcome: 'contradicted',
      evidence,
      checks: [absent(inAnyLine(present.pattern))],
      missing: isLeaving ? '' : undefined,
    };
  }
  const showing = history.filter((each) => sightingsIn(each, target, view).length > 0);
  if (showing.length === 0 && (gone || !isLiteral(target, view)))
    return {
      reason: `${said} never showed, so its absence proves nothing.${gone ? '' : ' If it is a text, quote it.'}`,
    };
  // Neither a dialog over a list nor another screen has removed anything from it.
  const isCovered = (each: Screen): boolean => popupElements(each).length > 0;
  const mustStay = removed || target.place !== undefined;
  const comparable = showing.filter(
    (each) => (!isCovered(screen) || isCovered(each)) && (!mustStay || titleOf(each) === titleOf(screen)),
  );
  const [earlier] = comparable.slice(-1).flatMap((each) => sightingsIn(each, target, view));
  if (showing.length > 0 && !earlier)
    return { reason: `The screen that showed ${said} is not in view. ${offersOf(screen)}`, firm: true, missing: '' };
  const checks = [
    ...signOfScreen(view),
    absent(earlier ? inAnyLine(earlier.pattern) : `.*${casePattern(target.name)}.*`),
  ];
  if (!holds(screen, checks) || (!earlier && isNearlyShown(elementsOf(screen), target.name)))
    return { reason: `${said} shows as part of another text, or in a field. ${offersOf(screen)}`, firm: true };
  // A dialog that asked before the step hid the text, and had not removed it.
  const lastOpen = history
    .slice(0, history.lastIndexOf(before.at(-1) ?? screen) + 1)
    .findLast((each) => !isCovered(each));
  const wasThere = [...before, ...(lastOpen ? [lastOpen] : [])].some((each) => showing.includes(each));
  return { outcome: 'asserted', fit: earlier?.fit ?? FIT.identical, checks, changed: wasThere || !gone };
}

/** The texts that the step has brought. With no step before, or on another screen, that is all of them. */
export function newTexts({ screen, before }: View): Element[] {
  const key = ({ lines, owner }: Element): string => JSON.stringify([lines, owner?.names[0]]);
  const old = new Set(before[0] ? elementsOf(before[0]).map(key) : []);
  return elementsOf(screen).filter(
    (element) => isText(element) && /\p{L}/u.test(element.lines.join('')) && !old.has(key(element)),
  );
}

/** The notes under fields that were not there when the form first showed. A counter's numbers do not count. */
function gainedNotes({ screen, history }: View): Element[] {
  const key = ({ lines }: Element): string => lines.join().replace(/\d+/g, '');
  const isThisForm = (earlier: Screen): boolean =>
    titleOf(earlier) === titleOf(screen) && elementsOf(earlier).some(({ role }) => role === 'field');
  const first = history.find(isThisForm) ?? screen;
  const helps = new Set(elementsOf(first).filter(isNote).map(key));
  return elementsOf(screen).filter(
    (element) => isNote(element) && /\p{L}/u.test(key(element)) && !helps.has(key(element)),
  );
}

/** A gained note that asks for a correction, or a new text or a note that says that something failed. */
export function errorsOn(view: View): Element[] {
  const gained = gainedNotes(view);
  const fresh = newTexts(view);
  return elementsOf(view.screen).filter((element) => {
    const text = element.lines.join(' ');
    return tellsOfFailure(text)
      ? isNote(element) || fresh.includes(element)
      : gained.includes(element) && asksForCorrection(text);
  });
}

function errorsFor(field: Target | undefined, view: View): { errors: Element[]; owner?: Element } | Gap {
  const found = field && findElement(field, 'look', view);
  if (isGap(found)) return found;
  return { owner: found?.element, errors: errorsOn(view).filter(({ owner }) => !found || owner === found.element) };
}

export function judgeError({ field, disputed }: Claim & { kind: 'error' | 'noError' }, view: View): Judgement {
  const found = errorsFor(field, view);
  if (isGap(found)) return found;
  const fresh = newTexts(view);
  // In whatever words, a note that a button has brought under a field is its error.
  const isAnswer = (note: Element): boolean =>
    view.state.touched?.typed === false && fresh.includes(note) && note.owner === (found.owner ?? note.owner);
  const isComplaint = (text: Element): boolean =>
    !found.owner &&
    isToast(view.screen, text) &&
    /^please (?:enter|select|choose|fill)|\brequired\b/i.test(text.lines.join(' '));
  const error =
    found.errors.find((each) => fresh.includes(each)) ??
    found.errors[0] ??
    gainedNotes(view).find(isAnswer) ??
    fresh.find(isComplaint);
  const relations = found.owner ? underField(found.owner, view) : {};
  if (!error && disputed && relations) {
    const visible = { text: anyTextBut(allTextsOf(view.screen)), ...relations };
    return { outcome: 'contradicted', evidence: 'No error shows.', checks: [{ visible }] };
  }
  if (!error || !relations)
    return { reason: `No text is known to be that error. Quote it. ${offersOf(view.screen)}`, missing: '', firm: true };
  const visible = { text: literalPattern(error.lines.join('\n')), ...relations };
  return { outcome: 'asserted', fit: FIT.identical, checks: [{ visible }], evidence: error };
}

/** An error may say anything, so the assertion is that no text shows but those known to be none. */
export function judgeNoError(
  { field }: Claim & { kind: 'error' | 'noError' },
  view: View,
  vouched: Set<string>,
): Judgement {
  const { screen, before, state } = view;
  const found = errorsFor(field, view);
  if (isGap(found)) return found;
  const relations = found.owner ? underField(found.owner, view) : {};
  if (!relations) return { reason: 'No assertion can say where that error would show.', firm: true };
  if (found.errors.length > 0) {
    const text = [...new Set(found.errors.map(({ lines }) => literalPattern(lines.join('\n'))))].join('|');
    const checks = [{ notVisible: { text, ...relations }, watched: true }];
    return { outcome: 'contradicted', evidence: `The screen shows ${listElements(found.errors)}.`, checks };
  }
  const popup = popupElements(screen);
  const hasMoved = !before[0] || titleOf(before[0]) !== titleOf(screen);
  // A note that came with an earlier step is still no proof that all is well.
  const doubtful = [...newTexts(view), ...gainedNotes(view)].find(
    (element) =>
      !vouched.has(element.lines.join('\n')) &&
      (!found.owner || element.owner === found.owner || !element.owner) &&
      (!hasMoved || isNote(element) || isToast(screen, element) || popup.includes(element)),
  );
  if (doubtful)
    return {
      reason: `${quoteText(doubtful.lines.join(' '))} appeared, which may be an error. If it is not, expect it by name first.`,
      firm: true,
    };
  // The last screen may still be sliding out when the assertion starts.
  const known = [...new Set([screen, ...before.slice(-1)].flatMap(allTextsOf))];
  if (known.length > MAX_KNOWN_TEXTS)
    return {
      reason: 'The screen has too many texts to rule out an error. Quote the error that must not show.',
      firm: true,
    };
  const typed = state.entries.flatMap(({ pattern }) => pattern ?? []);
  const checks = [
    ...signOfScreen(view),
    { notVisible: { text: anyTextBut(known, typed), ...relations }, watched: true, label: 'No error is shown' },
  ];
  return { outcome: 'asserted', fit: FIT.identical, checks, changed: true };
}

export function judgeDialog({ open, isCalendar }: Claim & { kind: 'dialog' }, { screen, before }: View): Judgement {
  const shown = open ? screen : before.findLast((earlier) => popupElements(earlier).length > 0);
  // A date picker's texts change with the day.
  const steady = shown
    ? popupElements(shown).toSorted((a, b) => Number(/\d/.test(a.names.join())) - Number(/\d/.test(b.names.join())))
    : [];
  const handles = steady.flatMap((element) => (shown && plainHandle(shown, element)) ?? []);
  const others = open ? before : [screen].filter((now) => popupElements(now).length === 0);
  // Only what the dialog alone has can stand for it.
  const sign =
    handles.find(({ selector }) => others.every((other) => holds(other, [{ notVisible: selector }]))) ?? handles[0];
  const hasDays = shown && elementsOf(shown).some(({ lines }) => dayOf(lines[0] ?? ''));
  if (!sign || (isCalendar && !hasDays))
    return {
      reason: `No ${isCalendar ? 'calendar' : 'dialog'} ${open ? 'is' : 'was'} open. ${offersOf(screen)}`,
      missing: open ? '' : undefined,
      firm: true,
    };
  const checks: Check[] = [open ? { visible: sign.selector } : { notVisible: sign.selector }];
  // A menu may have no text but those of the page, which Flutter hides while it is open.
  const page = open ? before.at(-1) : screen;
  const [ofPage] = page ? titleHandles(page) : [];
  const isShared = others.some((other) => holds(other, [{ visible: sign.selector }]));
  if (isShared && ofPage && shown && !holds(shown, [{ visible: ofPage.selector }]))
    checks.splice(open ? 1 : 0, 1, open ? { notVisible: ofPage.selector } : { visible: ofPage.selector });
  if (holds(screen, checks)) return { outcome: 'asserted', fit: FIT.identical, checks };
  return {
    outcome: 'contradicted',
    evidence: `The dialog is still open, with ${listElements(popupElements(screen))}.`,
    checks,
    missing: '',
  };
}
