// Claims about a date that is another on a later run.
import { escapeRegex } from '@maestrosmith/registry';
import { contextPattern, dayOf, elementsOf, linesPattern } from '@maestrosmith/screen';
import { FIT } from '../ground/names.ts';
import { offersOf } from '../live/targets.ts';
import type { Judgement, View } from './checks.ts';

/** In digits, or with its month in words. */
const DATE = /\d{1,4}([/.-])\d{1,2}\1\d{1,4}|(?:\p{L}{3,9}\.? \d{1,2},?|\d{1,2}\.? \p{L}{3,9},?) \d{4}/u;

/** "The chosen date is shown". A picker opens on the present month, so only the day stays the same between runs. */
export function judgeDate({ screen, history, state }: View): Judgement {
  const earlier = history.slice(
    0,
    history.findLastIndex((each) => elementsOf(each).some(({ lines }) => dayOf(lines[0] ?? ''))),
  );
  const closed = earlier.findLast((each) => !elementsOf(each).some(({ lines }) => dayOf(lines[0] ?? '')));
  const old = new Set(closed ? elementsOf(closed).flatMap(({ lines }) => lines) : []);
  const [found, other] = elementsOf(screen).flatMap((element) =>
    element.lines.flatMap((text, line) =>
      closed && !old.has(text) && !dayOf(text) && DATE.test(text) ? { element, text, line } : [],
    ),
  );
  const [date = ''] = DATE.exec(found?.text ?? '') ?? [];
  const day =
    state.day === undefined
      ? undefined
      : [...date.matchAll(/\d+/g)].findLast(([digits]) => Number(digits) === state.day);
  // The day that the picker proposed is another on the next run, so it is checked now and not asserted.
  const proposed = history.flatMap(elementsOf).findLast(({ node, lines }) => node.selected && dayOf(lines[0] ?? ''));
  const picked = state.day ?? Number(dayOf(proposed?.lines[0] ?? ''));
  const numbers = date.match(/\d+/g)?.map(Number) ?? [];
  const years = history
    .flatMap(elementsOf)
    .flatMap(({ lines: [text = ''] }) => (dayOf(text) ? Number(/\d{4}/.exec(text)?.[0]) : []));
  const isOfPicker =
    numbers.includes(picked) && years.some((year) => numbers.includes(year) || numbers.at(-1) === year % 100);
  if (!found || other || !isOfPicker)
    return {
      reason: `No one text is known to be the date that was picked. Quote it. ${offersOf(screen)}`,
      missing: '',
    };
  const anyMonth = (text: string): string => contextPattern(text).replace(/(?<!\\)\p{L}{3,}/gu, '\\p{L}+');
  const ofDate = day
    ? anyMonth(date.slice(0, day.index)) + day[0] + anyMonth(date.slice(day.index + day[0].length))
    : anyMonth(date);
  const [lead = '', tail = ''] = found.text.split(date).map(contextPattern);
  const text = linesPattern(found.element.lines, new Map([[found.line, lead + ofDate + tail]]));
  return { outcome: 'asserted', fit: FIT.part, checks: [{ visible: { text } }], evidence: found.element };
}

const MONTHS = 'Jan Feb Mar Apr May Jun Jul Aug Sep Oct Nov Dec'.split(' ');
const evaluated = (source: string): string => `\\Q\${${source}}\\E`;

/** The pattern of a date that is today's, which the flow works out anew on each run. */
function todayPattern(date: string, today: Date): string | undefined {
  const parts = [
    { number: today.getDate(), pattern: `0?${evaluated('new Date().getDate()')}` },
    { number: today.getMonth() + 1, pattern: `0?${evaluated('new Date().getMonth() + 1')}` },
    { number: today.getFullYear(), pattern: evaluated('new Date().getFullYear()') },
  ];
  const monthName = `${evaluated(`'${MONTHS.join('')}'.substr(3 * new Date().getMonth(), 3)`)}[a-z]*`;
  const numberOf = (word: string): number => Number(word) || MONTHS.findIndex((month) => word.startsWith(month)) + 1;
  const words: string[] = date.match(/\d+|\p{L}+/gu) ?? [];
  if (
    words.map(numberOf).toSorted().join() !==
    parts
      .map(({ number }) => number)
      .toSorted()
      .join()
  )
    return undefined;
  // On the 5th of May, nothing tells which number is the day.
  const patternOf = (word: string): string =>
    /\d/.test(word)
      ? `(${parts.flatMap(({ number, pattern }) => (number === Number(word) ? pattern : [])).join('|')})`
      : monthName;
  return date.replace(/\d+|\p{L}+|./gu, (word) => (words.includes(word) ? patternOf(word) : escapeRegex(word)));
}

export function judgeToday({ screen, state, last }: View): Judgement {
  for (const element of elementsOf(screen))
    for (const [line, text] of element.lines.entries()) {
      const [date] = dayOf(text) ? [] : (DATE.exec(text) ?? []);
      const pattern = date && state.today && todayPattern(date, state.today);
      if (!date || !pattern) continue;
      // A weekday or a time of day may stand beside it.
      const kept = new Map([[line, `([^\\n]*\\D)?${pattern}(\\D[^\\n]*)?`]]);
      const checks = [{ visible: { text: linesPattern(element.lines, kept) } }];
      // Only a run can evaluate the pattern, so no earlier screen can be tried against it.
      const isOld = last && elementsOf(last).some(({ lines }) => lines.some((old) => old.includes(date)));
      return { outcome: 'asserted', fit: FIT.part, checks, evidence: element, changed: isOld ? false : undefined };
    }
  return { reason: `No text is known to be today's date. ${offersOf(screen)}`, missing: '', firm: true };
}
