// Claims about a list as a whole: all that it has, and that it has nothing.
import type { ScreenNode } from '@maestrosmith/contracts';
import { tellsOfFailure, toWords, wordSet } from '@maestrosmith/language';
import { ancestorsOf } from '@maestrosmith/runtime';
import {
  allTextsOf,
  anyTextBut,
  cardOf,
  contextPattern,
  type Element,
  elementsOf,
  headLineOf,
  inAnyLine,
  isOneCard,
  isText,
  itemOf,
  listElements,
  literalPattern,
  peersOf,
  sameElementOn,
  titlesOf,
} from '@maestrosmith/screen';
import type { Claim } from '@maestrosmith/steps';
import { FIT } from '../ground/names.ts';
import { adderOf, itemHeadsOf } from '../live/own-words.ts';
import { offersOf } from '../live/targets.ts';
import { isGap } from '../scene.ts';
import { type Check, holds, type Judgement, MAX_KNOWN_TEXTS, type View } from './checks.ts';
import { judgeLine, judgeShows } from './texts.ts';
import { sightingsOf } from './wording.ts';

const MAX_NAMED_OTHERS = 10;
const EMPTY_STATE = /^\W*(?:no|nothing|there (?:is|are) no|you (?:have no|haven't|don't have))\b|\bempty\W*$/i;
const ANY_LIST = wordSet('list item entry record result data');

export const saysItIsEmpty = (text: string): boolean => EMPTY_STATE.test(text) && !tellsOfFailure(text);

function noneOf(items: Element[]): Check[] {
  const lines = [...new Set(items.flatMap((item) => item.lines[headLineOf(item)] ?? []))].slice(0, MAX_NAMED_OTHERS);
  return lines.map((line) => ({ notVisible: { text: inAnyLine(literalPattern(line)) } }));
}

export function judgeOnly({ targets, disputed }: Claim & { kind: 'only' }, view: View): Judgement {
  const { screen, before, state } = view;
  const each = targets.map((target) => judgeShows({ kind: 'shows', target, disputed }, { ...view, before: [] }));
  const failed = each.find((judged) => !('evidence' in judged && judged.outcome === 'asserted'));
  if (failed) return 'fit' in failed ? { reason: 'It is not clear which list is meant.', firm: true } : failed;
  const found = each.flatMap((judged) => ('checks' in judged && judged.outcome === 'asserted' ? judged : []));
  const members = found.flatMap(({ evidence }) => evidence ?? []);
  if (new Set(members).size < targets.length || members.some(({ lines }) => lines.length > 8))
    return { reason: 'The app gives the list as one text, so its items cannot be told apart.', firm: true };
  const shown = found.flatMap(({ checks }) => checks);

  const earlier = before.flatMap((old) =>
    members.flatMap((member) => sameElementOn(old, member) ?? []).flatMap((member) => peersOf(old, member)),
  );
  const stayed = earlier.flatMap((item) => sameElementOn(screen, item) ?? []);
  const titles = titlesOf(screen);
  // An item whose text wraps has another size.
  const isInColumn = (other: Element): boolean =>
    /\p{L}/u.test(other.lines[0] ?? '') &&
    members.some(
      ({ role, node }) =>
        role === other.role &&
        node.box.x === other.node.box.x &&
        node.parent === other.node.parent &&
        other.node.box.height > node.box.height,
    );
  // Under a lone text, another may as well be the next item as its description.
  const isPart = (item: Element): boolean =>
    members.some((member) => itemOf(screen, member).includes(item) && (members.length > 1 || !isInColumn(item)));
  const others = [
    ...new Set([
      ...members.flatMap((member) => peersOf(screen, member)),
      ...stayed,
      ...elementsOf(screen).filter(isInColumn),
    ]),
  ].filter((item) => !members.includes(item) && !titles.includes(item) && !isPart(item));
  if (others.length > 0) {
    // A heading, a note or a button may stand in line with the items, and a chip may have the name of one.
    const isLike = (item: Element, member: Element): boolean =>
      (item.node.box.width === member.node.box.width && item.node.box.height === member.node.box.height) ||
      (itemOf(screen, item).length > 1 && itemOf(screen, item).length === itemOf(screen, member).length);
    const isItem = (item: Element): boolean =>
      disputed || state.entryOf(item.lines[0] ?? '') !== undefined || members.some((member) => isLike(item, member));
    const isPlain = disputed || targets.every((target) => sightingsOf(screen, target).length === 1);
    const items = isPlain ? others.filter(isItem) : [];
    const checks = [...shown, ...noneOf(items)];
    return items.length > 0
      ? { outcome: 'contradicted', evidence: `It also has ${listElements(items)}.`, checks }
      : { reason: `It is not clear whether ${listElements(others)} is an item too.`, firm: true };
  }

  // A list in a card is whole where that is, however far the page goes on.
  const isInWholeCard = (member: Element): boolean => {
    const card = cardOf(screen, member);
    return card !== undefined && card.node.shown === undefined;
  };
  const scrolls = ({ scrollable, scroll }: ScreenNode): boolean =>
    scrollable === true && (!scroll || scroll.up || scroll.down);
  const isCutOff = members.some((member) => !isInWholeCard(member) && ancestorsOf(screen, member.node).some(scrolls));
  const known = [...new Set(allTextsOf(screen))];
  if (isCutOff || known.length > MAX_KNOWN_TEXTS)
    return {
      reason: 'The whole list is not in view, or the screen has too many texts to rule out one more.',
      firm: true,
    };
  // The last check lets numbers change and texts repeat, so those two are ruled out apart from it.
  const names = members.map((member) => member.lines[headLineOf(member)] ?? '');
  const numbered = [...new Set(names.filter((name) => /\d/.test(name)).map(contextPattern))];
  const notOurs = `(?!(?:${names.map(literalPattern).join('|')})(?!\\d))`;
  const more: Check[] = [
    ...noneOf(earlier.filter((item) => !sameElementOn(screen, item))),
    ...names.map((name) => ({ notVisible: { text: `${literalPattern(name)}(\\n.*)?`, index: 1 } })),
    ...numbered.map((pattern) => ({ notVisible: { text: `${notOurs}${pattern}(\\n.*)?` } })),
  ];
  const checks: Check[] = [
    ...shown,
    ...more.filter((check) => holds(screen, [check])),
    { notVisible: { text: anyTextBut(known) }, label: 'The list has no other item' },
  ];
  return { outcome: 'asserted', fit: Math.max(...found.map(({ fit }) => fit)), checks };
}

/** The items are asserted by name, so the sort that the case counts must not be known as another's. */
export function judgeCount({ noun, count }: Claim & { kind: 'count' }, view: View): Judgement {
  const { screen, state } = view;
  const heads = itemHeadsOf(screen);
  const names = heads.map((head) => head.lines[headLineOf(head)] ?? '');
  const [sort = ''] = toWords(noun);
  const known = toWords([...titlesOf(screen).flatMap(({ lines }) => lines.slice(0, 1)), ...names].join(' '));
  const isNamed = ANY_LIST.has(sort) || state.worked.has(sort) || known.includes(sort);
  const isCards = heads.length > 0 && heads.every((head) => !isText(head) || isOneCard(head));
  // The tester's own word is about the list that the step has brought, and no part of an old one.
  const isBrought =
    view.before.length > 0 && view.before.every((old) => heads.every((head) => !sameElementOn(old, head)));
  const isTheirs =
    isNamed || (isCards && isBrought && !toWords(allTextsOf(screen).join(' ')).includes(sort) && !tellsOfFailure(sort));
  const [head] = heads;
  if (!isTheirs || !head || (heads.length !== count && !isCards))
    return { reason: `The screen is not known to list ${count} ${noun}. Name them. ${offersOf(screen)}`, firm: true };
  const all = judgeOnly({ kind: 'only', targets: names.map((name) => ({ name, quoted: true })) }, view);
  if (heads.length === count || !('fit' in all))
    return 'fit' in all || isGap(all) ? all : { reason: 'It is not clear which are the items.', firm: true };
  const anyItem = inAnyLine(`(${names.map(literalPattern).join('|')})`);
  const checks: Check[] =
    heads.length > count
      ? [{ notVisible: { text: anyItem, index: count } }]
      : [{ visible: { text: anyTextBut(allTextsOf(screen)) } }];
  return { outcome: 'contradicted', evidence: `It lists ${heads.length}: ${listElements(heads)}.`, checks };
}

/** No assertion can say that a list has no items of any wording, so the app has to say it. */
export function judgeNothing({ noun = 'list' }: Claim & { kind: 'nothing' }, view: View): Judgement {
  const { screen, state } = view;
  const all = elementsOf(screen);
  const wanted = toWords(noun).filter((word) => !ANY_LIST.has(word));
  const titleWords = toWords(
    titlesOf(screen)
      .flatMap(({ lines }) => lines)
      .join(' '),
  );
  const inputWords = toWords(all.flatMap(({ role, names }) => (role === 'field' ? names : [])).join(' '));
  // "No coupon applied" is not about the cart's items.
  const isListed = (word: string): boolean =>
    ANY_LIST.has(word) ||
    wanted.includes(word) ||
    [...titleWords, ...inputWords].includes(word) ||
    adderOf(screen, word) !== undefined;
  const isAbout = (line: string): boolean =>
    wanted.every((word) => [...toWords(line), ...titleWords].includes(word)) &&
    (/^\W*nothing\b/i.test(line) || toWords(line).some(isListed));
  const [line, other] = all
    .filter((element) => isText(element) && !element.owner && !cardOf(screen, element))
    .flatMap(({ lines }) => lines.slice(0, 1))
    .filter((text) => saysItIsEmpty(text) && isAbout(text));
  const hasItem = all.some((element) => element.role !== 'field' && element.lines.some((text) => state.entryOf(text)));
  if (line === undefined || other !== undefined || hasItem)
    return { reason: `No one text says that the ${noun} is empty. Quote it. ${offersOf(screen)}`, missing: '' };
  const judged = judgeLine(line, FIT.part, view);
  const items = view.before
    .slice(0, 1)
    .flatMap((old) => [...itemHeadsOf(old), ...elementsOf(old).filter(({ lines }) => state.entryOf(lines[0] ?? ''))]);
  const gone = noneOf(items).filter((check) => holds(screen, [check]));
  return 'checks' in judged ? { ...judged, checks: [...judged.checks, ...gone] } : judged;
}
