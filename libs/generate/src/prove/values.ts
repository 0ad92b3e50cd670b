// Claims that a caption, a field or a display has a value.
import type { Screen } from '@maestrosmith/contracts';
import { compareNames, isSameName } from '@maestrosmith/language';
import { escapeRegex } from '@maestrosmith/registry';
import { MASK } from '@maestrosmith/runtime';
import {
  buttonUnder,
  describeElement,
  type Element,
  elementsOf,
  fence,
  gapBetween,
  idOf,
  isBelow,
  isText,
  linesPattern,
  literalPattern,
  matchesOf,
  plainHandle,
  quoteText,
  sharesColumn,
  sharesRow,
} from '@maestrosmith/screen';
import type { Claim, Target } from '@maestrosmith/steps';
import { bestOf, describeTarget, FIT } from '../ground/names.ts';
import { findElement, offersOf, regionOf } from '../live/targets.ts';
import { isGap } from '../scene.ts';
import type { Judgement, View } from './checks.ts';
import { judgeFieldValue } from './fields.ts';
import { casePattern, plainText } from './wording.ts';

/** A comma groups thousands. In "12,50" it does not, so that is no one number. */
const NUMBER = /-?(?:(?:\d{1,3}(?:,\d{2,3}){0,8},\d{3}(?!\d)|\d+)(?:\.\d+)?|\.\d+)/g;
/** A unit that a tester may leave out. A "k" or a "<" changes the number. */
const MERE_UNIT = /^(?:\p{Sc}|[%°]|(?!(?:k|m|b|bn|million|thousand|billion)$)\p{L}+)$/u;

/** Where a caption's value stands. */
interface Slot {
  element: Element;
  line: number;
  /** The part of that line before the value. */
  lead: string;
  /** The caption's line in the same element, or its own element. */
  captionLine?: number;
  caption?: Element;
  /** The other cells of its row. */
  others?: Element[];
  /** Only its nearness ties it to the caption. */
  loose?: boolean;
}

const shownIn = ({ element, line, lead }: Slot): string => (element.lines[line] ?? '').slice(lead.length);
const numbersIn = (text: string): number[] =>
  (
    plainText(text)
      .replace(/- ?(\p{Sc}?) ?(?=\d)/u, '$1-')
      .match(NUMBER) ?? []
  ).map((digits) => Number(digits.replaceAll(',', '')));
const unitsIn = (text: string): string[] =>
  plainText(text)
    .replace(NUMBER, ' ')
    .match(/\p{L}+|[^\s\p{L}-]/gu) ?? [];

/** Whether the value has the form of what shows: as many numbers, and no unit that the screen lacks. */
function hasSameForm(value: string, shown: string): boolean {
  const count = numbersIn(value).length;
  return (
    count > 0 && count === numbersIn(shown).length && unitsIn(value).every((unit) => unitsIn(shown).includes(unit))
  );
}

/** "45" is "$45.00", as testers leave out units. Quotes ask for the very text. */
function isValue({ value, quoted }: Claim & { kind: 'value' }, shown: string): boolean {
  if (plainText(value) === plainText(shown)) return true;
  const others = unitsIn(shown).filter((unit) => !unitsIn(value).includes(unit));
  const isMereUnit = others.length <= 1 && others.every((unit) => MERE_UNIT.test(unit));
  return !quoted && isMereUnit && hasSameForm(value, shown) && numbersIn(value).join() === numbersIn(shown).join();
}

/** What the line would be if the case were right: the screen's units around the case's numbers. */
function expectedPattern(value: string, shown: string): string {
  if (!hasSameForm(value, shown)) return casePattern(value);
  const numbers = numbersIn(value).map((number) => {
    const [whole = '', fraction] = String(Math.abs(number)).split('.');
    return `${number < 0 ? '-' : ''}${whole.replace(/\B(?=(\d{3})+$)/g, ',?')}${fraction ? `\\.${fraction}0*` : '(\\.0+)?'}`;
  });
  return shown
    .split(NUMBER)
    .map((part, at) => escapeRegex(part) + (numbers[at] ?? ''))
    .join('');
}

const startsWithNumber = (text = ''): boolean => /^\W{0,2}\d/.test(text);

/** A card merges its tiles into lines that alternate, so only the ends of that run tell whose a number is. */
function sideOfValue(lines: string[], caption: number): 'before' | 'after' | undefined {
  const isNumber = (at: number): boolean => startsWithNumber(lines[at]);
  if (!isNumber(caption - 1)) return isNumber(0) ? undefined : 'after';
  const endsInNumber = (step: number): boolean => {
    let at = caption;
    while (isNumber(at + step) && lines[at + 2 * step] !== undefined && !isNumber(at + 2 * step)) at += 2 * step;
    return isNumber(at + step);
  };
  const opensWithNumber = endsInNumber(-1);
  return opensWithNumber === endsInNumber(1) ? undefined : opensWithNumber ? 'before' : 'after';
}

/** The first cell to the right of a caption, or else the text just below it. */
function slotBeside(screen: Screen, caption: Element): Slot[] {
  const { box } = caption.node;
  const chooser = buttonUnder(screen, caption);
  const texts = elementsOf(screen).filter((other) => other !== caption && isText(other) && other.lines.length > 0);
  const [next, ...others] = texts
    .filter(({ node }) => sharesRow(node.box, box) && node.box.x > box.x)
    .toSorted((a, b) => a.node.box.x - b.node.box.x);
  const under = texts.find(
    ({ node }) => isBelow(node.box, box) && sharesColumn(node.box, box) && gapBetween(node.box, box) < box.height,
  );
  // A tile may have its number above its caption, and the one below is then the next tile's.
  const justAbove = ({ node: { box: own } }: Element): Element | undefined =>
    texts.find(
      ({ node }) => isBelow(own, node.box) && sharesColumn(node.box, own) && gapBetween(node.box, own) < box.height,
    );
  const above = justAbove(caption);
  if (above && startsWithNumber(above.lines[0]) && !startsWithNumber(next?.lines[0]))
    return under || justAbove(above) ? [] : [{ element: above, line: 0, lead: '', caption, loose: true }];
  if (chooser && !next) return [{ element: chooser, line: 0, lead: '', caption, loose: true }];
  // Captions side by side have their values below them.
  const isCaptionToo = next && under && !/\d/.test(next.lines.join()) && /\d/.test(under.lines.join());
  const element = isCaptionToo ? under : (next ?? under);
  return element
    ? [{ element, line: 0, lead: '', caption, others: element === next ? others : [], loose: element !== next }]
    : [];
}

function slotsOf(screen: Screen, { name = '', quoted, noun }: Target): Slot[] {
  const isCaption = (text: string): boolean =>
    [name, `${name} ${noun}`].some((said) => {
      const { relation } = compareNames(said, text);
      return isSameName(relation) && !(quoted && relation === 'synonym');
    });
  return elementsOf(screen).flatMap((element): Slot[] => {
    if (element.role === 'dropdown' && element.caption && isCaption(element.names[0] ?? ''))
      return [{ element, line: 0, lead: '', caption: element.caption }];
    if (element.role === 'field') return [];
    const own = element.lines.flatMap((text, line): Slot[] => {
      const [lead = ''] = /^[^:=]{1,80}[:=]\s*(?=\S)/.exec(text) ?? /^[^\d]{1,80}? (?=\S{0,2}\d)/.exec(text) ?? [];
      if (lead && isCaption(lead.replace(/[:=]\s*$/, ''))) return [{ element, line, lead }];
      if (!isCaption(text)) return [];
      const side = text.includes(':') ? 'after' : sideOfValue(element.lines, line);
      if (side === 'before') return [{ element, line: line - 1, lead: '', captionLine: line, loose: true }];
      if (side === undefined) return [];
      if (line < element.lines.length - 1)
        return [
          {
            element,
            line: line + 1,
            lead: '',
            captionLine: line,
            loose: !text.includes(':') && element.role !== 'dropdown',
          },
        ];
      const namesControl = elementsOf(screen).some(({ caption }) => caption === element);
      return isText(element) && !namesControl ? slotBeside(screen, element) : [];
    });
    const id = idOf(element);
    const isNamedById =
      own.length === 0 && isText(element) && element.lines.length === 1 && id !== undefined && isCaption(id);
    return isNamedById ? [{ element, line: 0, lead: '' }] : own;
  });
}

/** The one text of a screen that is no title, or the one that is a number. */
function readoutOf(screen: Screen): Slot[] {
  const texts = elementsOf(screen).filter(({ role, owner, lines }) => role === 'text' && !owner && lines.length === 1);
  const numbers = texts.filter(({ lines: [line = ''] }) => /^\s*-?[\d.,]+\s*$/.test(line));
  const candidates = texts.length === 1 ? texts : numbers;
  return candidates.length === 1 ? candidates.map((element) => ({ element, line: 0, lead: '' })) : [];
}

export function judgeValue(claim: Claim & { kind: 'value' }, view: View): Judgement {
  const { screen, state } = view;
  const { target, value } = claim;
  const region = target.place && regionOf(target.place, view);
  if (isGap(region)) return region;
  const all = (target.kind === 'readout' ? readoutOf(screen) : slotsOf(screen, target)).filter(
    ({ element }) => target.kind !== 'field' || !isText(element),
  );
  const { best: slots } = bestOf(
    all.filter(({ element }) => region?.holds(element) ?? true),
    ({ loose }) => Number(loose ?? false),
  );
  const [slot, other] = slots;
  if (!slot || target.ordinal) {
    const field = findElement(target, 'type', view);
    // A field's text is not known until it has focus, too late to learn that "Ada and Age is 36" was two claims.
    const runsOn = !claim.quoted && /,\s| (?:and|but) /.test(value) && state.entryOf(value) === undefined;
    if (!isGap(field) && !runsOn) return judgeFieldValue(field, claim, view);
    return {
      reason: `Nothing on the screen gives a value for ${describeTarget(target)}. ${offersOf(screen)}`,
      missing: target.name ?? '',
      unlikely: !claim.quoted && !/\d/.test(value),
    };
  }
  if (other)
    return {
      reason: `${describeTarget(target)} has ${slots.length} values on the screen. Say which one is meant.`,
      firm: true,
    };

  const { element, line, lead, captionLine, caption } = slot;
  const shown = shownIn(slot);
  const isRight = isValue(claim, shown);
  const evidence = `${describeTarget(target)} shows ${quoteText(shown)}, and not ${quoteText(value)}.`.replace(
    /^t/,
    'T',
  );
  const isGiven = claim.quoted || state.entryOf(value) !== undefined;
  const isComparable =
    hasSameForm(value, shown) ||
    (!slot.loose &&
      (isGiven || /^\S*\d\S*$/.test(value)) &&
      !/\d/.test(shown) &&
      compareNames(value, shown).relation === 'unrelated');
  const isInOtherCell = slot.others?.some(({ lines }) => lines.some((text) => isValue(claim, text)));
  const isOnlyWrittenOtherwise = numbersIn(value).length > 0 && numbersIn(value).join() === numbersIn(shown).join();
  if (!isRight && (!isComparable || isInOtherCell || isOnlyWrittenOtherwise || shown.includes(MASK)))
    return { reason: evidence, missing: '', firm: isComparable || !slot.loose };

  const kept = new Map([[line, escapeRegex(lead) + (isRight ? literalPattern(shown) : expectedPattern(value, shown))]]);
  for (const at of [captionLine ?? line, region?.anchor === element ? 0 : line])
    if (!kept.has(at)) kept.set(at, literalPattern(element.lines[at] ?? ''));
  const text = linesPattern(element.lines, kept);
  // A value with no caption in its own text could be met by any other, so all are kept out.
  const standsAlone = lead === '' && captionLine === undefined;
  const isRival = (each: Element): boolean =>
    each !== caption && (standsAlone || (region !== undefined && region.anchor !== element && !region.holds(each)));
  const id = standsAlone ? plainHandle(screen, element)?.selector.id : undefined;
  const neighbour = caption ?? (region?.anchor === element ? undefined : region?.anchor);
  const rivals =
    id === undefined
      ? elementsOf(screen)
          .filter(isRival)
          .map(({ node }) => node)
      : [];
  const fenced = fence(
    screen,
    element.node,
    rivals,
    id === undefined && neighbour ? plainHandle(screen, neighbour) : undefined,
  );
  const byId = id === undefined ? {} : element.idNode === element.node ? { id } : { childOf: { id } };
  const visible = { ...byId, text, ...fenced.relations };
  if (
    matchesOf(screen, visible).some((node) => node !== element.node) ||
    (standsAlone && Object.keys(visible).length === 1 && rivals.length > 1)
  )
    return {
      reason: `No selector tells the value of ${describeElement(caption ?? element)} from another. Give it an identifier.`,
      firm: true,
    };
  const checks = [{ visible }];
  return isRight
    ? { outcome: 'asserted', fit: FIT.identical, checks, evidence: element }
    : { outcome: 'contradicted', evidence, checks, missing: '' };
}
