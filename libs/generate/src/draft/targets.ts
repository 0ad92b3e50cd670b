// Grounds a target in the registry, or else takes its words for a label.
import type { PlainMap } from '@maestrosmith/flow';
import {
  compareNames,
  contentWords,
  controlSafety,
  type ExtraWord,
  isActionWord,
  isSameName,
  PLAIN_VERBS,
  screenWords,
  toWords,
} from '@maestrosmith/language';
import { type Catalog, escapeRegex, type Profile } from '@maestrosmith/registry';
import type { ElementRole } from '@maestrosmith/screen';
import { FUNCTION_WORDS, looksLikeLabel, type Place, type Target } from '@maestrosmith/steps';
import type { CaseState } from '../case-state.ts';
import { bestOf, type Candidate, describeTarget, FIT, fitOf, isOfKind } from '../ground/names.ts';
import { casePattern } from '../prove/wording.ts';
import { type Found, type Gap, isGap, type Use } from '../scene.ts';
import { byWidget } from '../selectors.ts';
import { fieldNamedForForm, senderOfForm } from './form-names.ts';

export interface Drafted extends Found {
  profile?: Profile;
}

/** Where a case is thought to be, with no app to look at. */
export interface Whereabouts {
  catalog?: Catalog;
  state: CaseState;
  /** A widget of the screen that it was last known to be on. */
  neighbour?: Profile;
}

function roleOf({ role, roleDeclared, widget }: Profile): ElementRole | undefined {
  if (/dropdown/i.test(`${widget.kind} ${widget.eventName}`)) return 'dropdown';
  if (role === 'display')
    return roleDeclared || /title|header|heading|screen|page/i.test(widget.eventName) ? 'text' : undefined;
  return role;
}

function candidateOf(profile: Profile): Candidate {
  const { widget, captions } = profile;
  const id = widget.pattern ? widget.eventName.replace(/\$\{[^}]*\}|\$\w+/g, '') : widget.eventName;
  return { names: captions.map(({ text }) => text), id, role: roleOf(profile) };
}

/** The other words of an identifier may be the case's own, or name the widget's screen before the rest: `Login_OTP`. */
function fitWithinId(target: Target, profile: Profile, use: Use, { state, neighbour }: Whereabouts): number {
  const { id = '', role, names } = candidateOf(profile);
  if (target.name === undefined || (target.quoted && names.length > 0) || !isOfKind(role, target.kind, use))
    return Infinity;
  const said = toWords(target.name);
  const isSameWithout = (isSaidAnyway: (extra: ExtraWord) => boolean): boolean => {
    const mayOmit = (extra: ExtraWord): boolean =>
      !said.includes(extra.word) && !PLAIN_VERBS.has(extra.word) && isSaidAnyway(extra);
    return isSameName(compareNames(target.name ?? '', id, { mayOmit }).relation);
  };
  // A bare verb fits a button of any form.
  const isBareVerb = contentWords(target.name).every(isActionWord);
  const isOnScreen = !neighbour || neighbour.screenKey === profile.screenKey;
  const isMostlySaid = profile.nameWords.length <= 2 * said.length;
  if (isMostlySaid && (isOnScreen || !isBareVerb) && isSameWithout(({ word }) => state.words.has(word)))
    return FIT.partOfId - 0.1;
  if (!isBareVerb && isSameWithout(({ word, leading }) => leading && profile.placeWords.has(word))) return FIT.partOfId;
  // "Export" may be `ExportNotes`. After typing, a button has to be named for what was typed.
  const isNear =
    use === 'type' ||
    (!target.quoted && isOnScreen && !state.touched?.typed && role === 'button' && isActionWord(said[0] ?? ''));
  return names.length === 0 && isNear && use !== 'goal' && fitOf(target, { names: [id], role }, use) <= FIT.part
    ? FIT.part
    : Infinity;
}

/** Those of which the target says too little to choose: `ApplyCarLoan` and `ApplyHomeLoan` for "Apply". */
function lookAlikes({ name = '', kind }: Target, use: Use, { catalog }: Whereabouts): Profile[] {
  const said = contentWords(name);
  return (catalog?.words.mentioning(said) ?? []).filter((profile) => {
    const { role, names } = candidateOf(profile);
    const words = names[0] === undefined ? profile.nameWords : contentWords(names[0]);
    const hasWords =
      use === 'type' ? said.every((word) => words.includes(word)) : said.every((word, at) => words[at] === word);
    return said.length > 0 && use !== 'look' && hasWords && isOfKind(role, kind, use);
  });
}

/** The widgets that a target names best. */
export function widgetsFor(target: Target, use: Use, where: Whereabouts): { fit: number; best: Profile[] } {
  const { catalog, neighbour } = where;
  if (!catalog || (target.name === undefined && target.kind !== 'menu')) return { fit: Infinity, best: [] };
  const { name = 'menu drawer', place } = target;
  const captioned = catalog.withCaption(name).flatMap((widget) => catalog.words.profileOf(widget) ?? []);
  const related = catalog.words.mentioning(contentWords(`${name} ${target.noun ?? ''}`), neighbour?.screenWords);
  const screen = place?.relation === 'area' && place.area === 'screen' ? screenWords(place.name ?? '') : [];
  const isInDialog = ({ widget }: Profile): boolean =>
    /dialog|alert|popup|modal/i.test(`${widget.eventName} ${widget.screen ?? widget.file}`);
  const candidates = [...new Set([...captioned, ...related])].filter(
    (profile) =>
      screen.every((word) => profile.screenWords.includes(word)) &&
      (place?.relation !== 'area' || place.area !== 'dialog' || isInDialog(profile)),
  );
  const { fit, best } = bestOf(candidates, (profile) => {
    const own = fitOf(target, candidateOf(profile), use);
    // Unseen, part of a button's label is a guess, unless it is the verb and the case is on its screen.
    const isLikely = profile.screenKey === neighbour?.screenKey && isActionWord(toWords(name)[0] ?? '');
    const isFar = own >= FIT.part && profile.role !== 'field' && profile.role !== 'toggle' && !isLikely;
    return Math.min(isFar ? Infinity : own, fitWithinId(target, profile, use, where));
  });
  const near = best.filter(({ screenKey }) => screenKey === neighbour?.screenKey);
  const byId = new Map((near.length > 0 ? near : best).map((profile) => [profile.widget.eventName, profile]));
  return { fit, best: [...byId.values()] };
}

export function fromWidget(profile: Profile, fit: number, warning?: string): Drafted {
  const { widget } = profile;
  return {
    fit,
    profile,
    warning,
    selector: byWidget(widget),
    label: widget.label ?? widget.hint ?? widget.eventName,
    role: roleOf(profile),
  };
}

function inferred({ name = '' }: Target, use: Use, { catalog, state, neighbour }: Whereabouts): Profile | undefined {
  if (!catalog) return undefined;
  if (use === 'type') return state.touched ? undefined : fieldNamedForForm(name, state.words, catalog);
  return use === 'tap' && state.touched?.typed && neighbour ? senderOfForm(name, neighbour, catalog) : undefined;
}

/** Whether words that no widget bears out can be taken for a label. If they are none, the flow fails to find it. */
function mayBeLabel({ name = '', quoted, kind, noun }: Target, use: Use): boolean {
  if (use === 'goal' || name === '' || (kind === 'toggle' && !noun)) return false;
  if (quoted) return true;
  const isCapitalised = /^\P{Ll}/u.test(name);
  if (!looksLikeLabel(name) || name.endsWith(' icon') || (kind === 'icon' && !isCapitalised)) return false;
  if (use === 'type') return /^\p{L}/u.test(name) && !name.split(' ').some((word) => FUNCTION_WORDS.has(word));
  // "Go to the pantry" needs a route, unless it is a control's name.
  return use !== 'go' || isCapitalised || noun !== undefined || controlSafety({ kinds: [], names: [name] }) === 'safe';
}

function findUnplaced(target: Target, use: Use, where: Whereabouts): Drafted | Gap {
  const { catalog, state } = where;
  const said = describeTarget(target);
  if (target.pronoun && state.mentioned) return findDrafted(state.mentioned, use, where);
  if (target.pronoun) return state.touched?.found ?? { reason: 'It is not clear what "it" is.' };
  if (target.id !== undefined) {
    const [widget] = catalog?.withId(target.id) ?? catalog?.selectedBy(target.id) ?? [];
    const profile = widget && catalog?.words.profileOf(widget);
    if (!profile) return { reason: `The registry has no id "${target.id}".`, firm: true };
    const isInstance = widget.pattern !== undefined && widget.pattern !== target.id && widget.eventName !== target.id;
    return { ...fromWidget(profile, FIT.identical), ...(isInstance && { selector: { id: escapeRegex(target.id) } }) };
  }
  const { fit, best: named } = widgetsFor(target, use, where);
  const alike = named.length === 0 && !target.quoted ? lookAlikes(target, use, where) : [];
  const best = alike.length > 1 ? alike : named;
  const [first, second] = best;
  const guessed = inferred(target, use, where);
  if (guessed && !named.some(({ screenKey, captions }) => screenKey === guessed.screenKey || captions.length > 0))
    return fromWidget(
      guessed,
      FIT.id,
      `No widget here is called ${said}. ${guessed.widget.eventName} was taken, by its place in the form.`,
    );
  if (first && !second) {
    const isOneOfMany = first.widget.pattern !== undefined && first.captions.length === 0 && !target.ordinal;
    const warning =
      fit >= FIT.part ? `${said} was taken for ${first.widget.eventName}, whose name says more.` : undefined;
    return isOneOfMany
      ? { reason: `${said} fits every ${first.widget.eventName}. Say which one.`, firm: true }
      : fromWidget(first, fit, warning);
  }
  const labels = new Set(best.map(({ widget }) => widget.label));
  const [label] = labels;
  // The same label on several screens is one text on whichever is open.
  if (second && (labels.size > 1 || label === undefined || best === alike))
    return {
      reason: `${said} fits ${best
        .map(({ widget }) => widget.eventName)
        .slice(0, 6)
        .join(', ')} equally. Name the one that is meant.`,
      firm: true,
    };
  if (label !== undefined) return { fit, selector: { text: escapeRegex(label) }, label };
  if (!mayBeLabel(target, use))
    return {
      reason: `No widget is called ${said}, and it does not read as a label. Quote the label, or verify on the app.`,
    };
  const { name = '', kind, noun, quoted } = target;
  const text = casePattern(name) + (kind === 'row' && !quoted ? `( ${escapeRegex(noun ?? '')})?` : '');
  // Of two guesses, the one that leaves more words to the grammar is the likelier: "Login", again.
  const unexplained = use === 'type' || kind === 'field' ? 0 : name.split(' ').length / 1000;
  return {
    fit: FIT.guess + (kind ? 0 : 0.1) + unexplained,
    selector: { text },
    label: name,
    role: use === 'type' ? 'field' : undefined,
  };
}

function onlyOne(found: Drafted, selector: PlainMap, where: string): Drafted {
  const label = `Only one ${JSON.stringify(found.label)} is ${where}`.replaceAll('${', '{');
  return { ...found, selector, guard: { assertNotVisible: { ...selector, index: 1, label } } };
}

/** A place that only the app could confirm is never dropped: it gets a selector that says it, or the step is not drafted. */
function placed(found: Drafted, place: Place, use: Use, where: Whereabouts): Drafted | Gap {
  const unseen = {
    reason: 'Where it is cannot be told without the app. Verify on the app, or give it an identifier.',
    firm: found.fit < FIT.guess || place.relation !== 'within',
  };
  if (place.relation === 'corner' || (place.relation === 'area' && ['header', 'footer'].includes(place.area)))
    // A bar or a corner is always there, so for a tap it only says which of several is meant.
    return use === 'tap' || use === 'go' ? onlyOne(found, found.selector, 'on the screen') : unseen;
  if (place.relation === 'area') {
    const isBorneOut = found.profile !== undefined && (place.area === 'screen' || place.area === 'dialog');
    const isOpenMenu = place.area === 'menu' && where.state.touched?.isMenu;
    const isAnywhere = (place.area === 'list' || place.area === 'screen') && place.name === undefined;
    return isBorneOut || isOpenMenu || isAnywhere ? found : unseen;
  }
  const anchor = findDrafted(place.anchor, 'look', where);
  if (isGap(anchor)) return anchor;
  const isNamedWell = anchor.fit < FIT.guess || place.anchor.quoted || /^\p{Lu}/u.test(place.anchor.name ?? '');
  if (!isNamedWell || (place.relation === 'within' && (use === 'look' || use === 'type' || !place.anchor.noun)))
    return unseen;
  if (place.relation === 'below' || place.relation === 'above') {
    const nearest = use === 'look' ? {} : { index: place.relation === 'below' ? 0 : -1 };
    return { ...found, selector: { ...found.selector, [place.relation]: anchor.selector, ...nearest } };
  }
  if (use === 'look' || place.relation === 'before' || place.relation === 'after') return unseen;
  // Maestro's `rightOf` looks in every row, so the row is the anchor's parent, and it must hold only one such control.
  const side = { left: { leftOf: anchor.selector }, right: { rightOf: anchor.selector }, beside: {}, within: {} }[
    place.relation
  ];
  const selector: PlainMap = { ...found.selector, childOf: { containsChild: anchor.selector }, ...side };
  return onlyOne(found, selector, `in the row of ${JSON.stringify(anchor.label)}`);
}

export function findDrafted(target: Target, use: Use, where: Whereabouts): Drafted | Gap {
  const hasUnknownNoun = !target.kind && !target.quoted && (target.noun ?? target.aside) !== undefined;
  if (hasUnknownNoun || target.every || target.typed || target.answer || target.element !== undefined)
    return { reason: 'Which elements are meant cannot be told without the app.', unlikely: !target.every };
  const found = findUnplaced(target, use, where);
  if (isGap(found)) return { ...found, firm: found.firm && !target.place };
  const inPlace = target.place ? placed(found, target.place, use, where) : found;
  if (isGap(inPlace) || !target.ordinal) return inPlace;
  if (inPlace.guard) return { reason: 'Which one that is cannot be told without the app.', firm: true };
  return { ...inPlace, selector: { ...inPlace.selector, index: target.ordinal > 0 ? target.ordinal - 1 : -1 } };
}
