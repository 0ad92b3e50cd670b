import { MAX_CELL_CHARS, MAX_CELLS, MAX_COLUMNS, MAX_ROWS } from '../limits.ts';
import { refuse } from '../report.ts';
import type { Row, Sheet } from '../table/sheet.ts';

/** Counts what has been read of a workbook against the limits. */
export type Spend = (rows: number, cells: number, chars: number) => void;

export function budgetFor(source: string): Spend {
  const left = { rows: MAX_ROWS, cells: MAX_CELLS, chars: MAX_CELL_CHARS };
  return (rows, cells, chars) => {
    if (Math.min((left.rows -= rows), (left.cells -= cells), (left.chars -= chars)) < 0)
      refuse(`${source} has over ${MAX_ROWS} rows, or too much in its cells. Split the workbook.`, 'PAYLOAD_TOO_LARGE');
  };
}

/** Builds a sheet of any kind of workbook from its cells, which come row by row. Rows count from 1, columns from 0. */
export class Grid {
  private readonly rows: Row[] = [];
  private readonly merges: { column: number; top: number; bottom: number }[] = [];
  private readonly spend: Spend;
  private firstTooWide: number | undefined;

  constructor(spend: Spend) {
    this.spend = spend;
  }

  put(number: number, column: number, text: string): void {
    if (text === '' || !(column >= 0)) return;
    if (column >= MAX_COLUMNS) return void (this.firstTooWide ??= number);
    let row = this.rows.at(-1);
    if (row?.number !== number) {
      row = { number, cells: [] };
      this.rows.push(row);
    }
    this.spend(row.cells.length === 0 ? 1 : 0, Math.max(0, column + 1 - row.cells.length), text.length);
    while (row.cells.length < column) row.cells.push('');
    row.cells[column] = text;
  }

  merge(column: number, top: number, bottom: number): void {
    this.merges.push({ column, top, bottom });
  }

  sheet(name: string, hidden: boolean): Sheet {
    const { rows, firstTooWide } = this;
    const positions = new Map(rows.map(({ number }, at) => [number, at]));
    for (const { column, top, bottom } of this.merges) {
      const start = positions.get(top) ?? -1;
      const text = rows[start]?.cells[column];
      for (let at = start + 1; text && (rows[at]?.number ?? Infinity) <= bottom; at++) {
        this.spend(0, 1, text.length);
        ((rows[at] as Row).merged ??= new Map()).set(column, text);
      }
    }
    return { name, hidden, rows, firstTooWide };
  }
}
