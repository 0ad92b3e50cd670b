import type { Draft } from './draft.ts';
import { MAX_COLUMNS } from './limits.ts';
import type { ReadOptions } from './options.ts';
import { quote, refuse, type Report } from './report.ts';
import { isDataSheet, lookUpData } from './table/data-sheet.ts';
import { readSheet } from './table/read-sheet.ts';
import { passageOf, placeOf, type Sheet } from './table/sheet.ts';

/** Names that say nothing about the cases on the sheet. */
const STOCK_NAME =
  /^(?:(?:sheet|tabelle|feuil|hoja|planilha|foglio|arkusz|лист|аркуш|sayfa|ورقة|data|(?:test[ _-]?)?cases?|tests?) ?\d*)$/i;

/** What a formula that failed shows, in a workbook or in its export. */
const ERROR_VALUE = /^(?:#(?:N\/A|(?:REF|VALUE|NUM|NULL|DIV\/0|SPILL|CALC|ERROR)!|NAME\?)|Err:\d{3})$/;

/** Empties the cells that show an error, so that no flow types one, and says what of the sheet cannot be read. */
function withoutErrors(sheet: Sheet, report: Report): Sheet {
  if (sheet.firstTooWide !== undefined)
    report.warn(
      placeOf(sheet, { number: sheet.firstTooWide, cells: [] }),
      `from here on, text past column ${MAX_COLUMNS} is not read. Move it to the left.`,
    );
  const isError = (cell: string): boolean => ERROR_VALUE.test(cell);
  const failed = sheet.rows.filter(({ cells }) => cells.some(isError));
  const column = failed[0]?.cells.findIndex(isError) ?? 0;
  report.warnOfEach(
    failed.map((row) => passageOf(sheet, row)),
    `column ${column + 1} shows the error ${failed[0]?.cells[column]}, so it is read as empty. Correct its formula, or type the value.`,
  );
  for (const row of failed) row.cells = row.cells.map((cell) => (isError(cell) ? '' : cell));
  for (const { merged } of sheet.rows) for (const [at, text] of merged ?? []) if (isError(text)) merged?.delete(at);
  return sheet;
}

function chosen(sheets: Sheet[], wanted: string, report: Report): Sheet {
  const key = (name = ''): string => name.trim().toLowerCase();
  return (
    sheets.find(({ name }) => name === wanted) ??
    sheets.find(({ name }) => key(name) === key(wanted)) ??
    refuse(
      `${report.source} has no sheet ${quote(wanted)}. Its sheets are ${sheets.map(({ name = '' }) => quote(name)).join(', ')}.`,
    )
  );
}

function namedBy(name: string, drafts: Draft[]): Draft[] {
  if (STOCK_NAME.test(name.trim())) return drafts;
  const [only, second] = drafts;
  if (only && !second && !only.title) only.title = name;
  // A sheet for each case is named for that case, and groups nothing.
  else if (second) for (const draft of drafts) draft.tags.push(name);
  return drafts;
}

export function readSheets(sheets: Sheet[], options: ReadOptions, report: Report): Draft[] {
  const wanted = options.sheet === undefined ? sheets : [chosen(sheets, options.sheet, report)];
  const read = (sheet: Sheet): Draft[] => {
    if (!sheet.hidden || options.sheet !== undefined || sheet.rows.length === 0)
      return namedBy(sheet.name ?? '', readSheet(withoutErrors(sheet, report), options, report));
    report.warn(placeOf(sheet), `it is hidden, so it is skipped. To read it, ${report.advice.sheet}.`);
    return [];
  };
  const ofData = sheets.filter(
    (sheet) => sheets.length > 1 && (wanted.length > 1 || sheet !== wanted[0]) && isDataSheet(sheet),
  );
  const drafts = wanted.filter((sheet) => !ofData.includes(sheet)).flatMap(read);
  const uncited = ofData.filter((sheet) => !lookUpData(withoutErrors(sheet, report), drafts, report));
  const left = uncited.filter((sheet) => wanted.includes(sheet));
  // Where no other sheet has cases, one that is called "Data" may hold them.
  if (drafts.length === 0) return left.flatMap(read);
  for (const sheet of left)
    report.warn(
      placeOf(sheet),
      `this looks like test data that no case cites, so it is skipped. To read it as cases, ${report.advice.sheet}.`,
    );
  return drafts;
}
