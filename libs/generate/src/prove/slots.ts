// Where the value of a caption, an item or a display stands.
import type { Box, Screen } from '@maestrosmith/contracts';
import { compareNames, contentWords, endsInWords, isSameName, namesIcon, toWords } from '@maestrosmith/language';
import {
  buttonUnder,
  type Element,
  elementsOf,
  gapBetween,
  idOf,
  isBadge,
  isBelow,
  isText,
  piecesOf,
  sharesColumn,
  sharesRow,
  titlesOf,
} from '@maestrosmith/screen';
import type { Target } from '@maestrosmith/steps';
import { hasVeryForm, isQuantity } from './amounts.ts';

const MAX_CAPTION_WORDS = 4;

export interface Slot {
  element: Element;
  line: number;
  /** The part of that line before the value. */
  lead: string;
  tail?: string;
  /** The caption's line in the same element, or its own element. */
  captionLine?: number;
  caption?: Element;
  /** The other cells of its row. */
  others?: Element[];
  /** Only its nearness ties it to the caption. */
  loose?: boolean;
}

export function shownIn({ element, line, lead, tail = '' }: Slot): string {
  const text = element.lines[line] ?? '';
  return text.slice(lead.length, text.length - tail.length);
}

/** The captions of a line that have their values in it: "Total: 5", "Total 5" and "5 tasks", alone or among other pieces. */
function captionsIn(line: string): (Pick<Slot, 'lead' | 'tail'> & { caption: string })[] {
  const pieces = piecesOf(line);
  // A value may have a comma of its own.
  const isList = pieces.filter(({ text }) => /\d|: /.test(text)).length > 1 && !/^[^:]*:[^:]*,[^:]*$/.test(line);
  return (isList ? pieces : [{ lead: '', text: line, tail: '' }]).flatMap(({ lead, text, tail }) => {
    const [before] =
      /^[^:=]{1,80}(?<!\d(?=:\d))[:=]\s*(?=\S)/.exec(text) ?? /^[^\d]{1,80}? \(?(?=\S{0,2}\d)/.exec(text) ?? [];
    const [after] = /(?<=^\S{0,2}\d\S{0,20}) [^\d]{1,80}$/.exec(text) ?? [];
    const closing = before?.endsWith('(') && text.endsWith(')') ? ')' : '';
    if (before) return { caption: before.replace(/[:=(]\s*$/, ''), lead: lead + before, tail: closing + tail };
    return after ? { caption: after, lead, tail: after + tail } : [];
  });
}

const startsWithNumber = (text = ''): boolean => /^\W{0,2}\d/.test(text);

/** A card merges its tiles into lines that alternate, so only the ends of that run tell whose a number is. */
function sideOfValue(lines: string[], caption: number): 'before' | 'after' | undefined {
  const isNumber = (at: number): boolean => startsWithNumber(lines[at]);
  if (!isNumber(caption - 1)) return isNumber(0) ? undefined : 'after';
  const endsInNumber = (step: number): boolean => {
    let at = caption;
    while (isNumber(at + step) && lines[at + 2 * step] !== undefined && !isNumber(at + 2 * step)) at += 2 * step;
    // Several numbers in a row are the labels of an axis.
    return isNumber(at + step) && !(step > 0 && isNumber(at + 2));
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

/** The count on an icon is the button's own label, or a text that lies over it. */
function badgeOf(screen: Screen, { node: { box } }: Element): Element | undefined {
  return elementsOf(screen).find(
    ({ lines, node }) => isBadge(lines.join()) && gapBetween(node.box, box) === 0 && node.box.width <= box.width,
  );
}

export function slotsOf(screen: Screen, { name = '', quoted, noun, inferred }: Target): Slot[] {
  const isCaption = (text: string): boolean =>
    [name, `${name} ${noun}`].some((said) => {
      const { relation } = compareNames(said, text);
      return isSameName(relation) && !(quoted && relation === 'synonym');
    });
  return elementsOf(screen).flatMap((element): Slot[] => {
    if (element.role === 'dropdown' && element.caption && isCaption(element.names[0] ?? ''))
      return [{ element, line: 0, lead: '', caption: element.caption }];
    if (element.role === 'field') return [];
    const badge = element.icon && namesIcon(name, element.icon) === 'exact' ? badgeOf(screen, element) : undefined;
    if (badge) return [{ element: badge, line: 0, lead: '' }];
    const isNamedApart =
      !isText(element) && element.lines.length === 1 && element.names[0] !== element.lines[0]?.trim();
    if (isNamedApart && isCaption(element.names[0] ?? '')) return [{ element, line: 0, lead: '' }];
    const own = element.lines.flatMap((text, line): Slot[] => {
      const inLine = captionsIn(text).find(({ caption }) => isCaption(caption));
      if (inLine) return [{ element, line, lead: inLine.lead, tail: inLine.tail }];
      if (!isCaption(text)) return [];
      // A tile with one number has no other that it could be taken for, so there a model's view of the picture will do.
      const numbers = element.lines.flatMap((each, at) => (startsWithNumber(each) ? at : []));
      const onlySide = inferred && numbers.join() === String(line - 1) ? 'before' : undefined;
      const side = text.includes(':') ? 'after' : (sideOfValue(element.lines, line) ?? onlySide);
      if (side === 'before') return [{ element, line: line - 1, lead: '', captionLine: line, loose: true }];
      if (side === undefined) return [];
      // Flutter adds a tab's position to its label, and a line with a caption of its own is that caption's value.
      if (/^Tab \d+ of \d+$|^[^:\d]+: \S/.test(element.lines[line + 1] ?? '')) return [];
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

/** "Today's Calories" is the cell where the row Calories meets the column Today, whichever is named first. */
export function cellSlots(screen: Screen, name: string): Slot[] {
  const said = ` ${contentWords(name.replace(/['’]s\b/g, '')).join(' ')} `;
  const texts = elementsOf(screen).filter((element) => isText(element) && element.lines.length === 1);
  const wordsOf = ({ lines }: Element): string => contentWords(lines.join()).join(' ');
  const named = texts.filter((text) => wordsOf(text) !== '' && said.includes(` ${wordsOf(text)} `));
  return named.flatMap((row) =>
    named.flatMap((column): Slot[] => {
      const [own, head] = [row.node.box, column.node.box];
      const isPair = [`${wordsOf(row)} ${wordsOf(column)}`, `${wordsOf(column)} ${wordsOf(row)}`].includes(said.trim());
      if (!isPair || !isBelow(own, head) || head.x <= own.x) return [];
      const isInLine = ({ x, width }: Box): boolean =>
        [0, 0.5, 1].some((share) => Math.abs(x + share * width - head.x - share * head.width) <= 1);
      const cells = texts.filter(({ node: { box } }) => sharesRow(box, own) && box.x > own.x && isInLine(box));
      return cells.map((element) => ({ element, line: 0, lead: '', caption: row }));
    }),
  );
}

/** The captions that end in the tester's words: "Ritual timer" for "the timer". */
export function fullerCaptions(screen: Screen, name: string): string[] {
  const lines = elementsOf(screen).flatMap((element) => (element.role === 'field' ? [] : element.lines));
  const captions = lines
    .map((line) => captionsIn(line)[0]?.caption ?? line)
    .filter((text) => toWords(text).length <= MAX_CAPTION_WORDS);
  const isFuller = (text: string): boolean =>
    compareNames(name, text).relation === 'narrower' && endsInWords(text, name);
  return [...new Set(captions.filter(isFuller))];
}

/** The one text of a screen that is no title, or the one that is a number. */
export function readoutOf(screen: Screen): Slot[] {
  const texts = elementsOf(screen).filter(({ role, owner, lines }) => role === 'text' && !owner && lines.length === 1);
  const numbers = texts.filter(({ lines: [line = ''] }) => /^\s*-?[\d.,]+\s*$/.test(line));
  const candidates = texts.length === 1 ? texts : numbers;
  return candidates.length === 1 ? candidates.map((element) => ({ element, line: 0, lead: '' })) : [];
}

/** The numbers of a value's form among some elements. `anyCaption` takes those that have a caption in their line too. */
export function numberSlots(elements: Element[], value: string, anyCaption: boolean): Slot[] {
  return elements
    .filter(({ role }) => role !== 'field')
    .flatMap((element) =>
      element.lines.flatMap((text, line): Slot[] => {
        const bare = piecesOf(text).filter((piece) => isQuantity(piece.text));
        const places = bare.length === 0 && anyCaption ? captionsIn(text) : bare;
        return places.map(({ lead, tail }) => ({ element, line, lead, tail, loose: true }));
      }),
    )
    .filter((slot) => hasVeryForm(value, shownIn(slot)));
}

/** Whether a few words beside a number, or just over or under it, say what it is. */
export function hasCaption({ element, line, lead, tail = '' }: Slot, screen: Screen, besides: string[] = []): boolean {
  const { box } = element.node;
  const isNear = ({ node }: Element): boolean =>
    sharesRow(node.box, box)
      ? node.box.x < box.x
      : sharesColumn(node.box, box) && gapBetween(node.box, box) < node.box.height;
  const near = elementsOf(screen).filter((other) => other !== element && other.role === 'text' && isNear(other));
  const texts = [lead, tail, element.lines[line - 1], element.lines[line + 1], ...near.map(({ lines }) => lines[0])];
  // The name of the item that the screen is about is no caption.
  const titles = titlesOf(screen).flatMap(({ role, lines }) => (role === 'title' ? lines : []));
  return texts.some(
    (text = '') =>
      !titles.includes(text) &&
      !besides.some((own) => isSameName(compareNames(own, captionsIn(text)[0]?.caption ?? text).relation)) &&
      !/: \S/.test(text) &&
      /\p{L}{2}/u.test(text) &&
      text.trim().split(' ').length <= MAX_CAPTION_WORDS,
  );
}
