import type { Passage } from '../ledger.ts';

export interface Row {
  /** As the spreadsheet shows it. */
  number: number;
  /** Clean text. The array may have holes. */
  cells: string[];
  /** By column, the text of a merged cell that starts in a row above. */
  merged?: Map<number, string>;
}

export interface Sheet {
  /** Only a workbook's sheets have one. */
  name?: string;
  hidden?: boolean;
  /** What a row is called in messages. */
  unit?: 'line';
  /** Only those that hold something. */
  rows: Row[];
  /** The first row with text past the last column that is read. */
  firstTooWide?: number;
}

/** How far down a header that is not a plain one is looked for. */
export const ROWS_SEARCHED = 50;

export function placeOf({ name, unit }: Sheet, row?: Row): string {
  return [name !== undefined && `sheet "${name}"`, row && `${unit ?? 'row'} ${row.number}`].filter(Boolean).join(', ');
}

export function passageOf(sheet: Sheet, { number, cells }: Row): Passage {
  return { scope: placeOf(sheet), at: `${sheet.unit ?? 'row'} ${number}`, texts: cells };
}

export function cellOf(row: Row, column: number | undefined): string {
  return column === undefined ? '' : (row.cells[column] ?? '');
}

/** "A" is 0. */
export function columnIndex(letters: string): number {
  return (
    letters
      .toUpperCase()
      .split('')
      .reduce((sum, letter) => sum * 26 + letter.charCodeAt(0) - 64, 0) - 1
  );
}
