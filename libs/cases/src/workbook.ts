import type { Draft } from './draft.ts';
import type { ReadOptions } from './options.ts';
import { quote, refuse, type Report } from './report.ts';
import { readSheet } from './table/read-sheet.ts';
import { placeOf, type Sheet } from './table/sheet.ts';

/** Names that say nothing about the cases on the sheet. */
const STOCK_NAME =
  /^(?:(?:sheet|tabelle|feuil|hoja|planilha|foglio|arkusz|лист|аркуш|sayfa|ورقة|data|(?:test[ _-]?)?cases?|tests?) ?\d*)$/i;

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

export function readSheets(sheets: Sheet[], options: ReadOptions, report: Report): Draft[] {
  const read = (options.sheet === undefined ? sheets : [chosen(sheets, options.sheet, report)]).map((sheet) => {
    const skipped = sheet.hidden && options.sheet === undefined && sheet.rows.length > 0;
    if (skipped) report.warn(placeOf(sheet), `it is hidden, so it is skipped. To read it, ${report.advice.sheet}.`);
    return { name: sheet.name ?? '', drafts: skipped ? [] : readSheet(sheet, options, report) };
  });
  return read.flatMap(({ name, drafts }) => {
    if (STOCK_NAME.test(name.trim())) return drafts;
    const [only, second] = drafts;
    if (only && !second && !only.title) only.title = name;
    // A sheet for each case is named for that case, and groups nothing.
    else if (second) for (const draft of drafts) draft.tags.push(name);
    return drafts;
  });
}
