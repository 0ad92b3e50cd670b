// The assertion for a claim, with no app in view. It says what the claim says, or there is none.
import type { PlainMap } from '@maestrosmith/flow';
import { controlSafety, isActionWord, isTurningWord, screenWords, toWords } from '@maestrosmith/language';
import type { Profile } from '@maestrosmith/registry';
import { looksSecret } from '@maestrosmith/runtime';
import { literalPattern } from '@maestrosmith/screen';
import { type Claim, FUNCTION_WORDS, looksLikeLabel, type Target } from '@maestrosmith/steps';
import type { CaseState } from '../case-state.ts';
import { entryCalled } from '../ground/entries.ts';
import { describeTarget, FIT } from '../ground/names.ts';
import { type Check, countChecks, outsideField } from '../prove/checks.ts';
import { casePattern, isAmount, tolerantPattern } from '../prove/wording.ts';
import { type Found, type Gap, isGap } from '../scene.ts';
import { type Drafted, findDrafted, fromWidget, type Whereabouts, widgetsFor } from './targets.ts';

export interface DraftedClaim {
  checks: Check[];
  fit: number;
  /** The element whose presence it asserts. */
  shown?: Drafted;
}

const NEEDS_APP: Gap = {
  reason: 'It cannot be asserted without the app. Quote the text that shows, or verify on the app.',
};

/** An id may be on the wrapper of the node that has the text or the state. */
export function onOwnNode({ selector }: Found, facts: PlainMap): PlainMap {
  return selector.id === undefined ? { ...selector, ...facts } : { ...facts, childOf: selector };
}

/** How to tell the field that a text was typed into from another element with that text. */
function fieldPin(field: Found, { touched }: CaseState): PlainMap {
  return field.selector.id === undefined && touched?.typed && touched.found === field
    ? { focused: true }
    : { childOf: field.selector };
}

function screenSign(name: string, quoted: boolean | undefined, where: Whereabouts, needsTitle: boolean): Drafted | Gap {
  const own = (where.catalog?.words.onScreen(screenWords(name)) ?? []).filter(({ widget }) => !widget.pattern);
  const titles = widgetsFor({ name, kind: 'title' }, 'look', where).best.filter(({ role }) => role === 'display');
  const isField = ({ role }: Profile): boolean => role === 'field';
  const named = widgetsFor({ name }, 'type', where).best;
  const others = [
    ...named.filter((each) => own.includes(each)),
    ...own.filter(isField),
    ...own.filter(({ role }) => role !== 'display'),
    ...(named.length === 1 ? named : []),
  ];
  const [sign] = [...titles.filter((each) => own.length === 0 || own.includes(each)), ...(needsTitle ? [] : others)];
  if (sign) return fromWidget(sign, FIT.id);
  const [known, other] = where.state.maps.map((map) => map.titled(name)).find(({ length }) => length > 0) ?? [];
  if (known?.title && !other)
    return { fit: FIT.id, selector: { text: literalPattern(known.title) }, label: known.title };
  const isPlace = own.length > 0 || controlSafety({ kinds: [], names: [name] }) === 'safe';
  if (
    !quoted &&
    (!looksLikeLabel(name) ||
      isTurningWord(name.toLowerCase()) ||
      FUNCTION_WORDS.has(name.toLowerCase()) ||
      (!isPlace && (needsTitle || /^\p{Ll}/u.test(name))))
  )
    return NEEDS_APP;
  return { fit: FIT.guess, selector: { text: casePattern(name) }, label: name };
}

/** A quoted text is asserted as a text. Other words have to be a widget's, a screen's, or something that was typed. */
function subjectOf(target: Target, where: Whereabouts): Drafted | Gap {
  const { name = '', quoted, kind, place } = target;
  const isLiteral = quoted || where.state.entryOf(name) !== undefined || isAmount(name);
  if (isLiteral)
    return findDrafted({ ...target, id: undefined, quoted: true }, 'look', { ...where, catalog: undefined });
  const found = findDrafted(target, 'look', where);
  // "The cart" is no tab, and "the Email error" no text that reads "Email".
  const isText = kind === 'message' || kind === 'title' || (kind === undefined && /^\p{Ll}/u.test(name));
  const isWidget = !isGap(found) && found.fit < FIT.guess && (!isText || found.profile?.role === 'display');
  if (!isGap(found) && (isWidget || (kind && !isText && /^(?!No )\p{Lu}/u.test(name)))) {
    const { profile, selector } = found;
    const isTitle = profile?.screenWords.join() === screenWords(name).join();
    const label = profile?.role === 'display' && !isTitle ? profile.widget.label : undefined;
    // The id of a text stays the same whatever it says.
    return label === undefined
      ? found
      : { ...found, selector: { ...selector, id: undefined, text: casePattern(label) } };
  }
  return kind || place || target.ordinal || name === '' ? NEEDS_APP : screenSign(name, false, where, true);
}

function draftShows({ target, times }: Claim & { kind: 'shows' }, where: Whereabouts): DraftedClaim | Gap {
  const { place, ordinal, name = '' } = target;
  const neighbour = place && 'anchor' in place ? place.anchor : undefined;
  const anchor = neighbour && findDrafted(neighbour, 'look', where);
  // "Under" a field means its own note, and `below` would take any later field's.
  const mayBeField =
    anchor &&
    !isGap(anchor) &&
    (anchor.role === 'field' || anchor.role === 'dropdown' || (!anchor.profile && !neighbour?.quoted));
  if (mayBeField || ordinal || (place?.relation === 'area' && place.area === 'menu')) return NEEDS_APP;
  const shown = subjectOf(target, where);
  if (isGap(shown)) return shown;
  const { selector, fit } = shown;
  const entry = where.state.entryOf(name);
  if (times) return entry ? NEEDS_APP : { checks: countChecks(selector, times), fit };
  return {
    checks: entry
      ? [{ visible: selector }, outsideField({ text: selector.text }, fieldPin(entry.field, where.state))]
      : [{ visible: selector }],
    fit,
    shown,
  };
}

function draftAbsent({ target, gone }: Claim & { kind: 'absent' }, where: Whereabouts): DraftedClaim | Gap {
  const found = target.ordinal || (target.place && 'anchor' in target.place) ? NEEDS_APP : subjectOf(target, where);
  if (isGap(found)) return found;
  // A wrong guess at a label is never on the screen, so it would always pass.
  if (!target.quoted && found.fit >= FIT.guess && !where.state.entryOf(target.name ?? ''))
    return {
      reason: `${describeTarget(target)} may be no text of the app, and would then always be absent. Quote the text.`,
      firm: true,
    };
  const { text } = found.selector;
  const notVisible = text === undefined ? found.selector : { text: `(.*\\W)?${String(text)}(\\W.*)?` };
  return {
    checks: [
      {
        notVisible: gone && text !== undefined ? { text: tolerantPattern(target.name ?? '') } : notVisible,
        watched: !gone,
      },
    ],
    fit: found.fit,
  };
}

function draftValue({ target, value, quoted }: Claim & { kind: 'value' }, where: Whereabouts): DraftedClaim | Gap {
  if (!quoted && !/^\S*\d\S*$/.test(value) && !where.state.entryOf(value)) return NEEDS_APP;
  const found = findDrafted(target, 'look', where);
  if (isGap(found) || target.place) return NEEDS_APP;
  const text = casePattern(value);
  const { profile, role, fit } = found;
  if (role === 'field' || target.kind === 'field')
    return { checks: [{ visible: { text, childOf: found.selector } }], fit };
  // With a label of its own the widget is the caption, and where its value stands is not known.
  if (!profile || profile.role !== 'display' || profile.widget.label !== undefined) return NEEDS_APP;
  return { checks: [{ visible: onOwnNode(found, { text: `(.*[: ])?${text}` }) }], fit };
}

function draftState(claim: Claim & { kind: 'state' }, where: Whereabouts): DraftedClaim | Gap {
  const { target, state } = claim;
  const isLastTouched = target.name === undefined && target.id === undefined && !target.every && !target.place;
  const use = state.endsWith('checked') ? 'toggle' : state === 'focused' ? 'type' : 'look';
  const found = findDrafted(isLastTouched ? { pronoun: true } : target, use, where);
  if (isGap(found) || state === 'empty') return NEEDS_APP;
  const { selector, fit } = found;
  if ((state === 'enabled' || state === 'disabled') && target.kind !== 'button' && target.kind !== 'field') {
    // Said of a switch, it means on or off.
    if (found.role === 'toggle' || target.kind === 'toggle')
      return draftState({ ...claim, state: state === 'enabled' ? 'checked' : 'unchecked' }, where);
    if (found.role === undefined && !isActionWord(toWords(found.label)[0] ?? '')) return NEEDS_APP;
  }
  const key = {
    enabled: 'enabled',
    disabled: 'enabled',
    checked: 'checked',
    unchecked: 'checked',
    selected: found.role === 'toggle' ? 'checked' : 'selected',
    focused: 'focused',
  }[state];
  const wanted = state !== 'disabled' && state !== 'unchecked';
  // A wrapper or a caption is always enabled and never checked, so those two are asserted as the lack of the opposite.
  if (state !== 'enabled' && state !== 'unchecked')
    return { checks: [{ visible: onOwnNode(found, { [key]: wanted }) }], fit };
  if (state === 'unchecked' && selector.id === undefined && where.state.touched?.found.label !== found.label)
    return NEEDS_APP;
  return { checks: [{ visible: selector }, { notVisible: onOwnNode(found, { [key]: !wanted }) }], fit };
}

function draftEntered({ name }: Claim & { kind: 'entered' }, { state }: Whereabouts): DraftedClaim | Gap {
  const entry = entryCalled(name, state);
  if (isGap(entry)) return entry;
  const { field, called, pattern } = entry;
  const text = looksSecret(called) ? `${pattern}|[•*●]+` : pattern;
  const pin = field.selector.id === undefined ? {} : { childOf: field.selector };
  return { checks: [{ visible: { text, ...pin } }], fit: FIT.identical };
}

export function draftClaim(claim: Claim, where: Whereabouts): DraftedClaim | Gap {
  switch (claim.kind) {
    case 'shows':
      return draftShows(claim, where);
    case 'absent':
      return draftAbsent(claim, where);
    case 'value':
      return draftValue(claim, where);
    case 'state':
      return draftState(claim, where);
    case 'started':
      return where.state.touched ? NEEDS_APP : { checks: [{ visible: { text: '.*\\p{L}.*' } }], fit: FIT.guess };
    case 'entered':
      return draftEntered(claim, where);
    case 'screen': {
      const shown = claim.name === '' ? NEEDS_APP : screenSign(claim.name, claim.quoted, where, false);
      return isGap(shown) ? shown : { checks: [{ visible: shown.selector }], fit: shown.fit, shown };
    }
    default:
      return NEEDS_APP;
  }
}
