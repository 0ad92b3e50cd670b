import { type Draft, hasSteps, newDraft } from '../draft.ts';
import { fill, type Labelled, labelIn } from '../labels.ts';
import { joinLines } from '../text/cell.ts';
import { cellOf, placeOf, type Row, type Sheet } from './sheet.ts';

const LISTS = new Set(['preconditions', 'data', 'steps', 'expected']);

/** The cells under a list's label or value, down to a gap or the next label. */
function below(rows: Row[], from: number, labelAt: number, valueAt: number): string[] {
  const lines: string[] = [];
  for (let at = from + 1; at < rows.length; at++) {
    const row = rows[at] as Row;
    const text = cellOf(row, valueAt);
    const ends = row.cells
      .slice(0, labelAt + 1)
      .some((cell) => labelIn(cell)?.value === '' || (labelAt === 0 && labelIn(cell)));
    if (
      !text ||
      ends ||
      (labelAt !== valueAt && cellOf(row, labelAt)) ||
      row.number !== (rows[at - 1]?.number ?? 0) + 1
    )
      break;
    // A template's list is numbered before it is filled.
    if (valueAt !== labelAt || !/^\d\.?$/.test(text)) lines.push(text);
  }
  return lines;
}

function pairsIn(rows: Row[], from: number): Labelled[] {
  const { cells } = rows[from] as Row;
  const filled = cells.flatMap((cell, at) => (cell ? [at] : []));
  return filled.flatMap((at, position) => {
    const label = labelIn(cells[at] ?? '');
    if (!label || label.value) return label ?? [];
    const next = filled[position + 1];
    const beside = next !== undefined && labelIn(cells[next] ?? '')?.value !== '' ? next : undefined;
    const under = rows[from + 1];
    // The values may start a row lower, in the column beside the label.
    const column = beside ?? (under && !cellOf(under, at) && next === undefined ? at + 1 : at);
    const more = LISTS.has(label.role) ? below(rows, from, at, column) : [];
    return { role: label.role, value: joinLines(cells[beside ?? -1] ?? '', ...more) };
  });
}

/** Whether the row opens with a label that ends a table of steps: that of the next case, or of what follows the steps. */
export function endsSteps({ cells }: Row): boolean {
  const first = cells.find(Boolean) ?? '';
  const role = labelIn(first)?.role;
  return (
    role === 'id' || (/^(?:test ?case|test (?:name|title)|post.?cond|expected)/i.test(first) && role !== undefined)
  );
}

export function opensForm({ cells }: Row): boolean {
  return /^test ?case ?(?:id|no)\W*$/i.test(cells.find(Boolean) ?? '');
}

/** Reads cases that are written as labels and values. The last may still wait for its table of steps. */
export function readForms(sheet: Sheet, rows: Row[]): Draft[] {
  const drafts: Draft[] = [];
  rows.forEach((row, at) => {
    for (const { role, value } of pairsIn(rows, at)) {
      if (value === '' || ['other', 'serial', 'number', 'bug', 'kind'].includes(role)) continue;
      let draft = drafts.at(-1);
      const again = draft && ((role === 'id' && draft.id) || (role === 'title' && draft.title));
      if (!draft || (again && hasSteps(draft))) {
        draft = newDraft(placeOf(sheet, row));
        drafts.push(draft);
      }
      fill(draft, role, value);
    }
  });
  return drafts;
}
