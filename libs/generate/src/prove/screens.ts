// Claims that a screen is open. A button named Dashboard leads to that screen, so it does not prove that it is open.
import type { Screen } from '@maestrosmith/contracts';
import type { PlainMap } from '@maestrosmith/flow';
import {
  compareNames,
  contentWords,
  effectOf,
  isCommittingWord,
  isSameName,
  screenWords,
  STOP_WORDS,
  tellsOfFailure,
  toWords,
} from '@maestrosmith/language';
import type { Catalog } from '@maestrosmith/registry';
import {
  allTextsOf,
  type Element,
  elementsOf,
  idOf,
  inAnyLine,
  inReadingOrder,
  isBelow,
  isLoading,
  isText,
  linesPattern,
  listElements,
  literalPattern,
  peersOf,
  plainHandle,
  popupElements,
  sameElementOn,
  selectorFor,
  takesInput,
  titleHandles,
  titlesOf,
} from '@maestrosmith/screen';
import type { Claim } from '@maestrosmith/steps';
import { FIT } from '../ground/names.ts';
import { adderOf, HOME, itemHeadsOf } from '../live/own-words.ts';
import { offersOf } from '../live/targets.ts';
import { drawerItems } from '../routes/doors.ts';
import { errorsOn, newTexts } from './absence.ts';
import { type Check, holds, type Judgement, type View } from './checks.ts';
import { inState } from './fields.ts';
import { saysItIsEmpty } from './lists.ts';
import { casePattern } from './wording.ts';

/** "Your Accounts" is the accounts screen, and "Welcome to the bank" the welcome screen. "Login help" is not login's. */
export function isTitleOf(name: string, title: string): boolean {
  const { relation, onlyInA } = compareNames(name, title);
  if (relation !== 'narrower' || onlyInA.length > 0) return isSameName(relation);
  const words = toWords(title);
  const link = words.findIndex(
    (word, at) => at > 0 && STOP_WORDS.has(word) && !['your', 'my', 'the', 'a'].includes(word),
  );
  const head = link < 0 ? words : words.slice(0, link);
  return ` ${head.join(' ')}`.endsWith(` ${toWords(name).join(' ')}`);
}

/** For a screen that has not been seen. Its title may have a word such as "Your" before the name. */
const titlePattern = (name: string): string => `(\\w+ )?${casePattern(name)}`;

const titleLines = (screen: Screen): string[] => titlesOf(screen).flatMap(({ lines }) => lines.slice(0, 1));

/** Whatever its title, the home screen is the one that the app starts on, unless that asks who the user is. */
function homeOf(name: string, { history }: View): Screen | undefined {
  const first = history.find((screen) => !isLoading(screen));
  const words = toWords(name);
  const known = toWords(first ? [first.title, ...titleLines(first)].join(' ') : '');
  const isHome = words.some((word) => HOME.has(word)) && words.every((word) => HOME.has(word) || known.includes(word));
  return isHome && !first?.nodes.some(({ secure }) => secure) ? first : undefined;
}

/** A title may be that of every screen, so the home screen's own texts count too. */
function signsOfHome(home: Screen, { screen, history }: View): Check[] {
  const isSteady = ({ names }: Element): boolean => /\p{L}{2}/u.test(names[0] ?? '') && !/\d/.test(names.at(-1) ?? '');
  const others = history.filter((each) => each !== screen && titleLines(each).join() !== titleLines(home).join());
  const signs = [...new Set([...titlesOf(home), ...elementsOf(home)])]
    .filter(isSteady)
    .flatMap((element) => plainHandle(home, element) ?? [])
    .map(({ selector }): Check => ({ visible: selector }));
  const own = signs.filter((sign) => !others.some((each) => holds(each, [sign])));
  const shown = signs.filter((sign) => holds(screen, [sign]));
  const isHome = shown[0] === signs[0] && shown.length * 2 > signs.length;
  return (isHome ? [...own.filter((sign) => shown.includes(sign)), ...shown] : []).slice(0, 1);
}

/** "The new expense form" has fields, and a button that saves an expense. */
function signsOfForm(name: string, { screen }: View): Check[] {
  const all = elementsOf(screen);
  const words = contentWords(name).filter((word) => word !== 'new' && effectOf(word) !== 'adds');
  const isAbout = ({ names: [label = ''] }: Element): boolean =>
    toWords(label).some(isCommittingWord) && words.every((word) => toWords(label).includes(word));
  const isEditing = [...titlesOf(screen), ...all.filter(isAbout)].some(({ names }) =>
    /^(?:edit|update)/i.test(names[0] ?? ''),
  );
  const signs = [all.find(({ role }) => role === 'field'), all.find((each) => each.role === 'button' && isAbout(each))];
  const selectors = signs
    .map((element) => element && selectorFor(screen, element))
    .filter((each) => each !== undefined);
  return selectors.length === 2 && (name === '' || !isEditing) ? selectors.map((visible) => ({ visible })) : [];
}

/** Another screen than this one bears the name, or another control than the one that has led here. */
function judgeOtherScreen({ name, disputed }: Claim & { kind: 'screen' }, view: View): Judgement | undefined {
  const { screen, history, state } = view;
  const known = history.flatMap(titleLines).find((earlier) => isTitleOf(name, earlier));
  const here = titlesOf(screen).filter(({ role }) => role === 'title');
  const sharesWord = (a: string, b: string): boolean => contentWords(a).some((word) => contentWords(b).includes(word));
  const tapped = state.touched?.found.label ?? '';
  const title = here.flatMap(({ lines }) => lines).join(' ');
  const lacking = contentWords(name).filter((word) => !contentWords(title).includes(word));
  const isOtherWay = (element: Element): boolean =>
    !isText(element) &&
    element.lines.length < 3 &&
    lacking.every((word) => contentWords(element.names[0] ?? '').includes(word));
  const isWhereTapLed =
    lacking.length > 0 &&
    sharesWord(title, tapped) &&
    !sharesWord(lacking.join(' '), tapped) &&
    history.flatMap(elementsOf).some(isOtherWay);
  const [present] = titleHandles(screen);
  const offer = popupElements(screen).find((element) => !isText(element) && isTitleOf(name, element.names[0] ?? ''));
  // A menu that still offers the screen is in front of it, if it is there at all.
  if (offer && present && drawerItems(screen).includes(offer))
    return {
      outcome: 'contradicted',
      evidence: `The side menu is open, and only offers "${name}".`,
      checks: [{ visible: { text: titlePattern(name) } }, { notVisible: present.selector }],
      missing: '',
    };
  if (!disputed && (here.length === 0 || (known === undefined && !isWhereTapLed))) return undefined;
  const evidence = `The screen's title is ${listElements(titlesOf(screen))}.`;
  const visible = { text: known === undefined ? titlePattern(name) : inAnyLine(literalPattern(known)) };
  // A tab or a button may bear that name too, so the title's place is part of the assertion.
  const [under] = inReadingOrder(elementsOf(screen)).flatMap(
    (element) => (here.every(({ node }) => isBelow(element.node.box, node.box)) && plainHandle(screen, element)) || [],
  );
  const checks: Check[] =
    holds(screen, [{ visible }]) && present && under
      ? [{ visible }, { notVisible: { ...present.selector, above: under.selector } }]
      : [{ visible }];
  return holds(screen, checks) ? undefined : { outcome: 'contradicted', evidence, checks, missing: '' };
}

/** The form is still there with all its controls, so no screen has opened, whatever that is called. */
function judgeUnmoved({ name, stays, guessed }: Claim & { kind: 'screen' }, view: View): Judgement | undefined {
  const { screen, before, state } = view;
  const from = before.at(-1);
  const sent = state.touched?.typed === false ? state.touched.found : undefined;
  if (!from || !sent || stays || guessed || !elementsOf(screen).some(({ role }) => role === 'field')) return undefined;
  const controlsOf = (each: Screen): string => listElements(elementsOf(each).filter(({ role }) => role === 'button'));
  const words = toWords(allTextsOf(screen).join(' '));
  const isForm = state.entries.some(({ field: { element } }) => element && sameElementOn(screen, element));
  const isSame = isForm && isSamePage(from, screen) && controlsOf(from) === controlsOf(screen);
  const checks = [{ visible: { text: titlePattern(name) } }];
  const errors = errorsOn(view);
  const isRefused = newTexts(view).every((text) => errors.includes(text));
  return isSame && isRefused && !contentWords(name).some((word) => words.includes(word))
    ? { outcome: 'contradicted', evidence: `The form is still open after "${sent.label}".`, checks, missing: '' }
    : undefined;
}

export function judgeScreen(claim: Claim & { kind: 'screen' }, view: View, catalog?: Catalog): Judgement {
  const { name } = claim;
  if (name === '' && signsOfForm(name, view).length === 0)
    return { reason: `No form is open. ${offersOf(view.screen)}`, missing: '' };
  const { screen, before } = view;
  const all = elementsOf(screen);
  // Where the bar has the app's name, the text under it heads the screen.
  const [, under] = inReadingOrder(all.filter(({ lines }) => lines.length > 0));
  const isHeading =
    under &&
    isText(under) &&
    under.lines.length === 1 &&
    isSameName(compareNames(name, under.lines.join()).relation) &&
    peersOf(screen, under).length === 1;
  const titles = [
    ...titlesOf(screen),
    ...popupElements(screen).filter(isText).slice(0, 1),
    ...(isHeading ? [under] : []),
  ];
  const isCalledSo = (text = ''): boolean => isSameName(compareNames(name, text).relation);
  const idOnly = (element: Element): PlainMap | undefined => {
    const selector = plainHandle(screen, element)?.selector;
    return selector?.id === undefined ? undefined : selector;
  };
  const widgets = catalog?.words.onScreen(screenWords(name)).map(({ widget }) => widget) ?? [];
  const fields = all.filter(({ role }) => role === 'field');

  const isOfDetails = toWords(name).at(-1) === 'detail' && toWords(name).length <= 2;
  const signOf = (element: Element): PlainMap | undefined => {
    const [first = ''] = element.lines;
    const id = idOf(element);
    if (titles.includes(element) && isTitleOf(name, first))
      return { text: linesPattern(element.lines, new Map([[0, literalPattern(first)]])) };
    // The details of an item are headed by its name.
    if (titles.includes(element) && isOfDetails && view.state.touched?.found.element?.lines.includes(first))
      return { text: linesPattern(element.lines, new Map([[0, literalPattern(first)]])) };
    if (element.node.selected && element.names.some(isCalledSo)) return inState(element, { selected: true }, view);
    if (id !== undefined && catalog?.withId(id).some((widget) => widgets.includes(widget))) return idOnly(element);
    if (id !== undefined && isText(element) && element.lines.length === 0 && isCalledSo(screenWords(id).join(' ')))
      return idOnly(element);
    // A screen that asks for one thing is called after it.
    return fields.length === 1 && fields[0] === element && element.names.some(isCalledSo)
      ? plainHandle(screen, element)?.selector
      : undefined;
  };
  const signs = [...titles, ...all].flatMap((element) => {
    const visible = signOf(element);
    return visible ? { evidence: element, checks: [{ visible }] } : [];
  });
  const sign = signs.find(({ checks }) => before.some((earlier) => !holds(earlier, checks))) ?? signs[0];
  if (sign) return { outcome: 'asserted', fit: FIT.identical, ...sign };
  const form = claim.sort === 'form' ? signsOfForm(name, view) : [];
  if (form.length > 0) return { outcome: 'asserted', fit: FIT.part, checks: form };
  const listing = claim.sort === 'list' ? view.history.findLast((each) => adderOf(each, name)) : undefined;
  const adder = listing && adderOf(listing, name);
  const ofList = listing && adder && plainHandle(listing, adder);
  if (ofList) {
    // The form's title may read as that button does.
    const title = titleHandles(listing);
    const checks = [ofList, ...title.slice(0, 1)].map(({ selector }) => ({ visible: selector }));
    if (listing === screen) return { outcome: 'asserted', fit: FIT.synonym, checks };
    if (!holds(screen, checks) && titleLines(listing).join() !== titleLines(screen).join())
      return {
        outcome: 'contradicted',
        evidence: `The screen's title is ${listElements(titles)}.`,
        checks,
        missing: '',
      };
  }
  const home = homeOf(name, view);
  const ofHome = home ? signsOfHome(home, view) : [];
  if (ofHome.length > 0) return { outcome: 'asserted', fit: FIT.synonym, checks: ofHome };
  const other = judgeOtherScreen(claim, view) ?? judgeUnmoved(claim, view);
  if (other) return other;
  const advice =
    titles.length > 0
      ? `Its title is ${listElements(titles)}. Use that name, or quote a text of the screen.`
      : 'It has no title. Quote a text of the screen, or pass a registry.';
  return {
    reason: `Nothing says that this is the "${name}" screen. ${advice}`,
    missing: '',
    firm: true,
  };
}

/** A button may lead to a screen of that name, so only texts and fields tell what this one is about. */
function isAbout(screen: Screen, name = '', pressed?: string): boolean {
  // The form whose Login was pressed is the login screen.
  if (pressed !== undefined && isTitleOf(name, pressed)) return true;
  const words = toWords(
    elementsOf(screen)
      .flatMap((element) => (isText(element) || element.role === 'field' ? element.names : []))
      .join(' '),
  );
  const isElsewhere = elementsOf(screen).some(
    (element) => element.role !== 'field' && !isText(element) && isTitleOf(name, element.names[0] ?? ''),
  );
  return name === '' || (toWords(name).every((word) => words.includes(word)) && !isElsewhere);
}

const isSamePage = (a: Screen, b: Screen): boolean =>
  titleLines(a).join() === titleLines(b).join() && popupElements(a).length > 0 === popupElements(b).length > 0;

/** "The details do not open", "the user is back on the list". A title may be that of every screen, so a control counts too. */
export function judgeSameScreen({ back, name, unopened }: Claim & { kind: 'sameScreen' }, view: View): Judgement {
  const {
    screen,
    before: [from],
    history,
    state,
  } = view;
  const earlier =
    from && history.slice(0, history.lastIndexOf(from)).findLast((each) => !isSamePage(each, from) && !isLoading(each));
  const meant = back ? earlier : from;
  const sent = !back && elementsOf(screen).some(takesInput) ? state.touched?.found.label : undefined;
  const controls = meant
    ? elementsOf(meant).filter((element) => !isText(element) && !/\d/.test(element.names.join()))
    : [];
  const own = controls.flatMap((control): Check[] => {
    const visible = meant && selectorFor(meant, control);
    return visible ? [{ visible }] : [];
  });
  const control = own.findLast((check) => holds(screen, [check]) && !(back && from && holds(from, [check])));
  // A dialog or a tab may open under the same title.
  const hasOpened =
    unopened !== undefined &&
    from !== undefined &&
    newTexts(view).some(({ lines }) => isTitleOf(unopened, lines[0] ?? ''));
  if (!meant || !control || hasOpened || !isSamePage(meant, screen) || !isAbout(screen, name, sent))
    return {
      reason: `This is not known to be the screen that the case ${back ? 'came from' : 'was on'}. ${offersOf(screen)}`,
      firm: true,
    };
  const title = titleHandles(screen)
    .slice(0, 1)
    .map(({ selector }): Check => ({ visible: selector }));
  return { outcome: 'asserted', fit: FIT.part, checks: [...title, control] };
}

export function judgeStarted({ name }: Claim & { kind: 'started' }, { screen, last }: View): Judgement {
  const [sign] = [...titlesOf(screen), ...elementsOf(screen)].flatMap((element) => plainHandle(screen, element) ?? []);
  const hasFailed = elementsOf(screen).some(({ lines }) => tellsOfFailure(lines.join(' ')));
  const asksWho = name !== undefined && screen.nodes.some(({ secure }) => secure);
  if (
    last ||
    !sign ||
    hasFailed ||
    asksWho ||
    !isAbout(screen, name) ||
    (name === '' && itemHeadsOf(screen).length === 0 && !allTextsOf(screen).some(saysItIsEmpty))
  )
    return { reason: `This is not known to be the app's first screen. ${offersOf(screen)}`, firm: true };
  return { outcome: 'asserted', fit: FIT.identical, checks: [{ visible: sign.selector }] };
}
