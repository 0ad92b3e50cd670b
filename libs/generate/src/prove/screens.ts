// Claims that a screen is open. A button named Dashboard leads to that screen, so it does not prove that it is open.
import type { PlainMap } from '@maestrosmith/flow';
import { compareNames, isSameName, screenWords, STOP_WORDS, tellsOfFailure, toWords } from '@maestrosmith/language';
import type { Catalog } from '@maestrosmith/registry';
import {
  type Element,
  elementsOf,
  idOf,
  isText,
  linesPattern,
  listElements,
  literalPattern,
  plainHandle,
  titlesOf,
} from '@maestrosmith/screen';
import { FIT } from '../ground/names.ts';
import { offersOf } from '../live/targets.ts';
import { holds, type Judgement, type View } from './checks.ts';
import { inState } from './fields.ts';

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

export function judgeScreen(name: string, view: View, catalog?: Catalog): Judgement {
  const { screen, before } = view;
  const all = elementsOf(screen);
  const titles = titlesOf(screen);
  const isCalledSo = (text = ''): boolean => isSameName(compareNames(name, text).relation);
  const idOnly = (element: Element): PlainMap | undefined => {
    const selector = plainHandle(screen, element)?.selector;
    return selector?.id === undefined ? undefined : selector;
  };
  const widgets = catalog?.words.onScreen(screenWords(name)).map(({ widget }) => widget) ?? [];
  const fields = all.filter(({ role }) => role === 'field');

  const signOf = (element: Element): PlainMap | undefined => {
    const [first = ''] = element.lines;
    const id = idOf(element);
    if (titles.includes(element) && isTitleOf(name, first))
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

export function judgeStarted({ screen, last }: View): Judgement {
  const [sign] = [...titlesOf(screen), ...elementsOf(screen)].flatMap((element) => plainHandle(screen, element) ?? []);
  const hasFailed = elementsOf(screen).some(({ lines }) => tellsOfFailure(lines.join(' ')));
  if (last || !sign || hasFailed)
    return { reason: `This is not known to be the app's first screen. ${offersOf(screen)}`, firm: true };
  return { outcome: 'asserted', fit: FIT.identical, checks: [{ visible: sign.selector }] };
}
