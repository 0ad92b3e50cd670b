// "The chosen date is shown". A picker opens on the present month, so only the day stays the same between runs.
import { contextPattern, dayOf, elementsOf, linesPattern } from '@maestrosmith/screen';
import { FIT } from '../ground/names.ts';
import { offersOf } from '../live/targets.ts';
import type { Judgement, View } from './checks.ts';

/** In digits, or with its month in words. */
const DATE = /\d{1,4}([/.-])\d{1,2}\1\d{1,4}|(?:\p{L}{3,9}\.? \d{1,2},?|\d{1,2}\.? \p{L}{3,9},?) \d{4}/u;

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
