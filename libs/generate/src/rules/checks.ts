import type { PlainCommand, PlainMap } from '@maestrosmith/flow';
import { screenWords } from '@maestrosmith/language';
import { captionKey } from '@maestrosmith/language';
import { escapeRegex, isOnScreen, type Profile } from '@maestrosmith/registry';
import { byText, byWidget } from '../selectors.ts';
import type { Expectation } from './grammar/expectation.ts';
import { bestOf, rankTarget, resolveTarget } from './targets.ts';
import type { Whereabouts } from './whereabouts.ts';

/** Something on screen that shows whether an expectation holds. */
export interface Evidence {
  selector: PlainMap;
  absent: boolean;
  /** The screen that the app is on if it does. */
  screen?: string[];
  warnings: string[];
}

function sameWords(a: string[], b: string[]): boolean {
  return a.length > 0 && a.length === b.length && a.every((word) => b.includes(word));
}

/** Widgets that a screen has only in some of its states. */
const PASSING = /error|empty|loading|success|fail|invalid|dialog/i;

/** The widget that best shows that a screen is up: its own id, its title, or something that only it has. */
function witnessOf(name: string, { catalog, context }: Whereabouts, anyWillDo: boolean): Profile | undefined {
  const words = screenWords(name);
  if (!catalog || words.length === 0) return undefined;
  const steady = ({ widget }: Profile): boolean => !widget.pattern && !PASSING.test(widget.eventName);
  const first = (profiles: Profile[]): Profile | undefined =>
    profiles.find(
      ({ widget }) => new Set(catalog.withId(widget.eventName).map(({ screen, file }) => screen ?? file)).size === 1,
    );
  const onIt = catalog.words.onScreen(words).filter(steady);
  const related = catalog.words.mentioning(words).filter(steady);
  const namedAlike = related.filter(({ nameWords }) => sameWords(nameWords, words));
  // A namesake on another screen is the way there, and is visible before the screen is.
  const own =
    first(namedAlike.filter(({ role }) => role === 'display')) ??
    first(namedAlike.filter((profile) => (profile.role ?? 'field') === 'field' && isOnScreen(profile, words)));
  if (own || new Set(onIt.map(({ screenKey }) => screenKey)).size > 1) return own;
  if (onIt.length === 0) {
    // One file often holds a journey's screens: `Login_OTP` stands for the OTP screen of the login.
    const within = related.filter(
      ({ role, nameWords }) =>
        (role ?? 'field') === 'field' &&
        nameWords.length > words.length &&
        sameWords(
          nameWords.filter((word) => words.includes(word) || !context.includes(word)),
          words,
        ),
    );
    return within.length === 1 ? first(within) : undefined;
  }
  // Buttons come and go with a screen's state. Its fields are there from the start.
  const named = onIt.filter(
    ({ role, nameWords }) => role === undefined && words.every((word) => nameWords.includes(word)),
  );
  return first([...onIt.filter(({ role }) => role === 'field'), ...named, ...(anyWillDo ? onIt : [])]);
}

/** Whether a control elsewhere bears a screen's name, so that the name is on show before the screen is. */
function hasWayIn(name: string, { catalog }: Whereabouts): boolean {
  if (!catalog) return false;
  const words = screenWords(name);
  const captioned = catalog.withCaption(name).flatMap((widget) => catalog.words.profileOf(widget) ?? []);
  return (
    catalog.words.onScreen(words).length > 0 &&
    [...captioned, ...catalog.words.named(name)].some(
      (profile) => profile.role !== 'display' && !isOnScreen(profile, words),
    )
  );
}

function evidenceOfScreen(name: string, absent: boolean, quoted: boolean, where: Whereabouts): Evidence | undefined {
  const ambiguous = hasWayIn(name, where);
  const witness = quoted && !ambiguous ? undefined : witnessOf(name, where, ambiguous);
  const screen = absent ? undefined : screenWords(name);
  if (witness) return { selector: byWidget(witness.widget), absent, screen, warnings: [] };
  // That a guessed title is absent proves nothing.
  return absent && !quoted ? undefined : { selector: byText(name), absent, screen, warnings: [] };
}

function evidenceOfText(
  text: string,
  partial: boolean,
  absent: boolean,
  { catalog }: Whereabouts,
): Evidence | undefined {
  if (text.trim() === '') return undefined;
  if (partial) return { selector: { text: `.*${escapeRegex(text)}.*` }, absent, warnings: [] };
  const [widget, other] = catalog?.withCaption(text) ?? [];
  const useId =
    widget?.label !== undefined &&
    captionKey(widget.label) === captionKey(text) &&
    !other &&
    !widget.pattern &&
    // An id that also goes with another label would be there either way.
    catalog?.withId(widget.eventName).every(({ label }) => label === widget.label);
  return { selector: useId ? byWidget(widget) : byText(text), absent, warnings: [] };
}

function evidenceOfElement(
  { target, state, absent }: Expectation & { kind: 'element' },
  where: Whereabouts,
): Evidence | undefined {
  if (!target.noun && !target.quoted && !state) {
    // With no word such as "button", the name is a screen's or a text. The tab that leads there would always be visible.
    if (hasWayIn(target.label, where)) return evidenceOfScreen(target.label, absent, false, where);
    const [best, tied] = bestOf(rankTarget(target, where)).filter(
      ({ widget, unexplained }) => !widget.pattern && unexplained.length === 0,
    );
    const shows =
      best &&
      !tied &&
      (best.profile.role === undefined ||
        best.profile.role === 'display' ||
        (best.profile.role === 'field' && best.profile.roleDeclared) ||
        (captionKey(best.widget.label ?? '') === captionKey(target.label) && best.profile.role !== 'tab'));
    const screen = absent ? undefined : screenWords(target.label);
    if (shows) return { selector: byWidget(best.widget), absent, screen, warnings: [] };
    const certain = !target.notALabel && (!absent || /^\p{Lu}\S* \p{Lu}/u.test(target.label));
    return certain ? { selector: byText(target.label), absent, screen, warnings: [] } : undefined;
  }
  // "The checkbox is ticked" speaks of the one just tapped.
  const touched =
    state && /^(?:it|check ?box|box|switch|toggle|radio button)$/i.test(target.label) ? where.last?.profile : undefined;
  const found =
    touched?.role === 'toggle'
      ? { selector: byWidget(touched.widget), profile: touched, warnings: [] }
      : resolveTarget(target, where);
  // That a doubtful widget is absent proves nothing.
  if ('reason' in found || (absent && found.profile && found.warnings.length > 0)) return undefined;
  const guessed = !found.profile && !target.quoted && (target.noun === undefined || /^\p{Ll}/u.test(target.label));
  if (guessed && (absent || (state && target.noun === undefined))) return undefined;
  // A switch that is "enabled" is on.
  const isSwitch = (found.profile?.role ?? target.role) === 'toggle' && state?.enabled !== undefined;
  return {
    selector: { ...found.selector, ...(isSwitch ? { checked: state.enabled } : state) },
    absent,
    warnings: found.warnings,
  };
}

/** Gives nothing where an expectation names nothing that a flow could look for. */
export function findEvidence(expectation: Expectation, where: Whereabouts): Evidence | undefined {
  switch (expectation.kind) {
    case 'screen':
      return evidenceOfScreen(expectation.name, expectation.absent, expectation.quoted === true, where);
    case 'text':
      return evidenceOfText(expectation.text, expectation.partial, expectation.absent, where);
    case 'element':
      return evidenceOfElement(expectation, where);
    case 'uncheckable':
      return undefined;
  }
}

export function toAssertion({ selector, absent }: Evidence, timeoutMs?: number): PlainCommand {
  if (timeoutMs !== undefined)
    return { extendedWaitUntil: { [absent ? 'notVisible' : 'visible']: selector, timeout: timeoutMs } };
  return { [absent ? 'assertNotVisible' : 'assertVisible']: selector };
}
