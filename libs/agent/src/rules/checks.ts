import type { PlainMap } from '@maestrosmith/flow';
import { captionKey, escapeRegex, isOnScreen, type Profile, screenWords } from '@maestrosmith/registry';
import { byText, byWidget } from '../selectors.ts';
import type { Expectation } from './grammar/expectation.ts';
import { bestOf, rankTarget, resolveTarget, type Whereabouts } from './targets.ts';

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

/** The widget that best shows that a screen is up: its own id, its title, or something that only it has. */
function witnessOf(name: string, { catalog }: Whereabouts): Profile | undefined {
  const words = screenWords(name);
  if (!catalog || words.length === 0) return undefined;
  const unique = catalog
    .mentioning(words)
    .filter(
      ({ widget }) =>
        !widget.pattern &&
        new Set(catalog.withId(widget.eventName).map(({ screen, file }) => screen ?? file)).size === 1,
    );
  const namedAlike = unique.filter(({ nameWords }) => sameWords(nameWords, words));
  const own =
    namedAlike.find(({ role }) => role === 'display') ??
    namedAlike.find(
      (profile) => profile.role === undefined || (profile.role === 'field' && isOnScreen(profile, words)),
    );
  const onIt = unique.filter((profile) => sameWords(profile.screenWords, words));
  if (new Set(onIt.map(({ screenKey }) => screenKey)).size > 1) return own;
  // Buttons come and go with a screen's state. Its fields are there from the start.
  const named = onIt.filter(({ nameWords }) => words.every((word) => nameWords.includes(word)));
  return own ?? onIt.find(({ role }) => role === 'field') ?? named.find(({ role }) => role === undefined);
}

function evidenceOfScreen(name: string, absent: boolean, where: Whereabouts): Evidence | undefined {
  const witness = witnessOf(name, where);
  const screen = absent ? undefined : screenWords(name);
  if (witness) return { selector: byWidget(witness.widget), absent, screen, warnings: [] };
  // That a guessed title is absent proves nothing.
  return absent ? undefined : { selector: byText(name), absent, screen, warnings: [] };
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
    widget?.label !== undefined && captionKey(widget.label) === captionKey(text) && !other && !widget.pattern;
  return { selector: useId ? byWidget(widget) : byText(text), absent, warnings: [] };
}

function evidenceOfElement(
  { target, state, absent }: Expectation & { kind: 'element' },
  where: Whereabouts,
): Evidence | undefined {
  if (!target.noun && !target.quoted && !state) {
    // With no word such as "button", the name is a screen's or a text. The tab that leads there would always be visible.
    const [best, tied] = bestOf(rankTarget(target, where)).filter(
      ({ widget, unexplained }) => !widget.pattern && unexplained.length === 0,
    );
    const shows =
      best &&
      !tied &&
      (best.profile.role === undefined ||
        best.profile.role === 'display' ||
        (best.widget.label === target.label && best.profile.role !== 'tab'));
    const screen = absent ? undefined : screenWords(target.label);
    if (shows) return { selector: byWidget(best.widget), absent, screen, warnings: [] };
    const certain = !target.notALabel && (!absent || /^\p{Lu}\S* \p{Lu}/u.test(target.label));
    return certain ? { selector: byText(target.label), absent, screen, warnings: [] } : undefined;
  }
  const found = resolveTarget(target, where);
  if ('reason' in found) return undefined;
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
      return evidenceOfScreen(expectation.name, expectation.absent, where);
    case 'text':
      return evidenceOfText(expectation.text, expectation.partial, expectation.absent, where);
    case 'element':
      return evidenceOfElement(expectation, where);
    case 'uncheckable':
      return undefined;
  }
}
