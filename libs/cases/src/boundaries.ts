import type { Draft } from './draft.ts';
import { labelIn } from './labels.ts';
import { listPlaces, quote, type Report } from './report.ts';
import { splitList, withoutMarker } from './text/list.ts';
import { looksLikeId } from './vocabulary.ts';

/** The numbers that the file gives the steps. A row's own number stands for any list within that row. */
function numbersOf({ rows, exact }: Draft): number[] {
  if (exact) return [];
  const own = rows.flatMap(({ number, action }) => (action && number) || []);
  return own.length > 0
    ? own
    : rows.flatMap(({ action }) => splitList(action, false).flatMap(({ number }) => number ?? []));
}

/** A line among the steps or results that would open a case, such as "Test Case ID: TC2". */
function openingIn({ rows, expected }: Draft): string | undefined {
  const lines = [...rows.flatMap((row) => [row.action, row.expected]), ...expected].flatMap((text) => text.split('\n'));
  return lines.find((line, at) => {
    const label = line.includes(':') ? labelIn(withoutMarker(line)) : undefined;
    if (label?.role === 'steps') return at > 0 && label.value === '';
    return label?.role === 'id' && /^test|^tc/i.test(withoutMarker(line)) && looksLikeId(label.value);
  });
}

/** Warns where the file's own numbers and labels part the cases otherwise than they were read. */
export function checkBoundaries(drafts: Draft[], report: Report): void {
  const countingOn: string[] = [];
  let above: number | undefined;
  for (const draft of drafts) {
    const numbers = numbersOf(draft);
    const opening = openingIn(draft);
    const restarts = numbers.some((number, at) => number === 1 && (numbers[at - 1] ?? 0) > 1);
    if (opening !== undefined || restarts) {
      const sign = opening === undefined ? 'its steps count from 1 again' : `it holds ${quote(opening)}`;
      report.warn(
        draft.place,
        `this is read as one case, though ${sign}. If it is several, give each its own heading or row, and a title.`,
      );
    }
    if (above !== undefined && numbers[0] === above + 1 && above > 0) countingOn.push(draft.place);
    above = numbers.at(-1);
  }
  const [first, ...more] = countingOn;
  if (first === undefined) return;
  const likewise = more.length > 0 ? ` Likewise at ${listPlaces(more)}.` : '';
  report.warn(
    first,
    `this is read as a case of its own, though its steps count on from the case above.${likewise} If they are one case, give only the first an id and a title.`,
  );
}
