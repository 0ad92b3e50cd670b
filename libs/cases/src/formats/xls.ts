import { createRequire } from 'node:module';
import type { CellObject, WorkBook } from '@e965/xlsx';
import { refuse } from '../report.ts';
import type { Sheet } from '../table/sheet.ts';
import { cleanText } from '../text/cell.ts';
import { streamIn } from './compound-file.ts';
import { budgetFor, Grid } from './grid.ts';

type SheetJs = typeof import('@e965/xlsx');

const FIRST_RECORD = 0x0809;

function shown({ t, v, w, z }: CellObject): string {
  // In the General format the library shortens a long number, such as a phone's, to 9.87654E+11.
  if (t === 'n' && (z ?? 'General') === 'General') return String(Number(Number(v).toPrecision(15)));
  return cleanText(w ?? String(v ?? ''));
}

function open(library: SheetJs, bytes: Uint8Array): WorkBook | undefined {
  try {
    const records = streamIn(bytes, /^(?:work)?book$/i);
    // The library goes by the first bytes, and would try any other format that it knows.
    if (records?.readUInt16LE(0) !== FIRST_RECORD) return undefined;
    return library.read(records, { type: 'buffer', cellFormula: false, cellNF: true, dateNF: 'yyyy-mm-dd' });
  } catch {
    return undefined;
  }
}

/** Reads a workbook of Excel 95 to 2003. It is not packed, so its size bounds the count of its cells. */
export function readOldWorkbook(bytes: Uint8Array, source: string): Sheet[] {
  // Loaded only here, as it is a megabyte of code.
  const library = createRequire(import.meta.url)('@e965/xlsx') as SheetJs;
  const book =
    open(library, bytes) ??
    refuse(
      `${source} is a workbook that is damaged or has a password, or an old Word document. Save its cases as .xlsx with no password, or as CSV.`,
      'UNSUPPORTED_MEDIA_TYPE',
    );
  const spend = budgetFor(source);
  return book.SheetNames.map((name, at) => {
    const sheet = book.Sheets[name] ?? {};
    const grid = new Grid(spend);
    const cells = Object.keys(sheet)
      .filter((key) => !key.startsWith('!'))
      .map((key) => ({ key, ...library.utils.decode_cell(key) }))
      .sort((a, b) => a.r - b.r);
    for (const { key, r, c } of cells) grid.put(r + 1, c, shown(sheet[key] as CellObject));
    for (const { s, e } of sheet['!merges'] ?? []) grid.merge(s.c, s.r + 1, e.r + 1);
    return grid.sheet(name, Boolean(book.Workbook?.Sheets?.[at]?.Hidden));
  });
}
