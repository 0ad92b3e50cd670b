import { type Draft, hasSteps } from '../draft.ts';
import type { Report } from '../report.ts';
import { joinLines, meant } from '../text/cell.ts';
import { meaningOf } from '../vocabulary.ts';
import { readForms } from './form.ts';
import { cellOf, passageOf, placeOf, type Row, type Sheet } from './sheet.ts';

function headerOf({ rows }: Sheet): Row | undefined {
  return rows.find(({ cells }) => cells.filter(Boolean).length > 1);
}

function keyOf(text: string): string {
  return text.trim().toLowerCase();
}

/** Whether the sheet's name or its first header says that it holds test data, and nothing on it names steps. */
export function isDataSheet(sheet: Sheet): boolean {
  const first = headerOf(sheet)?.cells.find(Boolean) ?? '';
  const named = [sheet.name ?? '', first.replace(/[ _-]?(?:id|no|key)$/i, '')];
  return (
    named.some((name) => meaningOf(name)?.role === 'data') &&
    !sheet.rows.some(({ cells }) => cells.some((cell) => /^(?:steps|script)$/.test(meaningOf(cell)?.role ?? ''))) &&
    !readForms(sheet, sheet.rows).some(hasSteps)
  );
}

function dataIn(row: Row, header: Row, keyAt: number): string {
  const items = header.cells.map((name, at) => {
    const value = at === keyAt ? '' : meant(cellOf(row, at));
    const role = meaningOf(name)?.role;
    if (value === '' || role === 'data') return value;
    // "Name" is a field of the app here, and no title.
    return role === undefined || /^name$/i.test(name) ? `${name}: ${value}` : '';
  });
  return joinLines(...items);
}

/**
 * Gives each case the rows of the sheet that its test data cites by their first cell, or that bear the case's id.
 * Says whether any case did.
 */
export function lookUpData(sheet: Sheet, drafts: Draft[], report: Report): boolean {
  const header = headerOf(sheet);
  if (!header) return false;
  const keyAt = header.cells.findIndex(Boolean);
  const body = sheet.rows.filter(({ number }) => number > header.number);
  // Of two rows with one key the first is taken, and the ledger names the other.
  const byKey = new Map(body.toReversed().map((row) => [keyOf(cellOf(row, keyAt)), row]));
  byKey.delete('');
  const used = new Map<Row, string>();
  const take = (key: string): string => {
    const row = byKey.get(keyOf(key));
    if (row && !used.has(row)) used.set(row, dataIn(row, header, keyAt));
    return (row && used.get(row)) ?? '';
  };
  for (const draft of drafts) {
    const lookedUp = (text: string): string => {
      const keys = text.split(/[,;\n]/);
      if (!keys.every((key) => byKey.has(keyOf(key)))) return text;
      report.ledger.account(draft.place, keys);
      return joinLines(...keys.map((key) => take(key) || key));
    };
    for (const row of draft.rows) row.data = lookedUp(row.data);
    const cited = draft.data.map(lookedUp);
    const own = take(draft.id);
    draft.data = [...cited, ...draft.rows.map(({ data }) => data)].includes(own) ? cited : [...cited, own];
  }
  if (used.size === 0) return false;
  for (const row of body) {
    report.ledger.enter({ ...passageOf(sheet, row), captions: header.cells, fields: true });
    report.ledger.account(placeOf(sheet, row), used.has(row) ? [cellOf(row, keyAt), used.get(row) ?? ''] : row.cells);
  }
  const unused = body.filter((row) => !used.has(row));
  report.warnOfEach(
    unused.map((row) => passageOf(sheet, row)),
    'no case cites this row of test data, so it is not used.',
  );
  return true;
}
