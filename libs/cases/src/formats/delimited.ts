import { CsvError, parse } from 'csv-parse/sync';
import { MAX_CELLS, MAX_COLUMNS, MAX_LINES, MAX_ROWS } from '../limits.ts';
import { refuse, type Report } from '../report.ts';
import { headerScore, isHeader, type Mapping } from '../table/header.ts';
import type { Row, Sheet } from '../table/sheet.ts';
import { cleanText } from '../text/cell.ts';

const SEPARATORS = [',', ';', '\t', '|'];
const SAMPLE_CHARS = 32_000;

function records(text: string, delimiter: string, sample: boolean): string[][] {
  return parse(text, {
    delimiter,
    record_delimiter: ['\r\n', '\n', '\r'],
    relax_column_count: true,
    relax_quotes: true,
    ltrim: delimiter !== '\t',
    skip_records_with_error: sample,
    to: sample ? 100 : MAX_ROWS + 2,
  });
}

/** Steps are full of commas and semicolons, so the header decides, and only then the count of cells. */
export function sniffSeparator(text: string, mapping: Mapping): { separator: string; fields: number } {
  const tried = SEPARATORS.map((separator) => {
    const rows = records(text.slice(0, SAMPLE_CHARS), separator, true).map((cells) =>
      cells.slice(0, MAX_COLUMNS).map((cell) => cell.trim()),
    );
    const fields = Math.max(0, ...rows.map((cells) => (cells.length > 1 ? headerScore(cells, mapping) : 0)));
    return { separator, fields, width: rows.slice(0, 5).reduce((sum, cells) => sum + cells.length, 0) };
  });
  return tried.reduce((best, each) => ((each.fields - best.fields || each.width - best.width) > 0 ? each : best));
}

function isOver(limit: number, text: string, char: string): boolean {
  let count = 0;
  for (let at = text.indexOf(char); at >= 0 && count <= limit; at = text.indexOf(char, at + 1)) count++;
  return count > limit;
}

export function readDelimited(whole: string, mapping: Mapping, report: Report): Sheet {
  const declared = /^"?sep=(.)"?[,;\t]*(?:\r\n|\r|\n)/i.exec(whole);
  const text = whole.slice(declared?.[0].length ?? 0);
  const separator = declared?.[1] ?? sniffSeparator(text, mapping).separator;
  if (isOver(MAX_LINES, text, text.includes('\n') ? '\n' : '\r') || isOver(MAX_CELLS, text, separator))
    refuse(`${report.source} has over ${MAX_LINES} lines or ${MAX_CELLS} cells. Split it.`, 'PAYLOAD_TOO_LARGE');
  let parsed: string[][];
  try {
    // The parser is far slower on a row that is not as wide as the first, and a title never is.
    const width = records(text.slice(0, SAMPLE_CHARS), separator, true).at(-2)?.length ?? 1;
    parsed = records(`${separator.repeat(width - 1)}\n${text}`, separator, false).slice(1);
  } catch (error) {
    if (!(error instanceof CsvError)) throw error;
    const cause =
      error.code === 'CSV_QUOTE_NOT_CLOSED' ? 'a quote opens here and is never closed' : 'a quote is out of place';
    return refuse(`${report.at(`row ${Number(error.records)}`)}: ${cause}. Fix it, or export the file again.`);
  }
  if (parsed.length > MAX_ROWS) refuse(`${report.source} has over ${MAX_ROWS} rows. Split it.`, 'PAYLOAD_TOO_LARGE');
  const rows = parsed
    .map((cells, at): Row => ({ number: at + 1, cells: cells.slice(0, MAX_COLUMNS).map(cleanText) }))
    .filter(({ cells }) => cells.some(Boolean));
  const header = rows.find((row) => isHeader(row, mapping));
  for (const { number, cells } of rows)
    if (header && number > header.number && cells.slice(header.cells.length).some(Boolean))
      report.warn(
        `row ${number}`,
        'it has more cells than the header, so some may be in the wrong column. Put quotes around text that holds the separator.',
      );
  const wide = parsed.findIndex((cells) => cells.slice(MAX_COLUMNS).some(Boolean));
  return { rows, firstTooWide: wide < 0 ? undefined : wide + 1 };
}
