import { LONGEST_TEXT, MAX_COLUMNS } from '../limits.ts';
import { refuse } from '../report.ts';
import type { Sheet } from '../table/sheet.ts';
import { cleanText } from '../text/cell.ts';
import { budgetFor, Grid } from './grid.ts';
import { type Attributes, walkXml } from './xml.ts';

interface Cell {
  column: number;
  repeats: number;
  height: number;
  text: string;
}

function countIn(attributes: Attributes, name: string): number {
  return Math.max(1, Math.trunc(Number(attributes[name])) || 1);
}

/**
 * Reads the `content.xml` of an OpenDocument spreadsheet, which holds each cell's text as it is shown. A row or a cell
 * may say that it repeats a million times, so only those with text are unfolded, and each is counted.
 */
export function readOpenDocument(content: Uint8Array, source: string): Sheet[] {
  const spend = budgetFor(source);
  const sheets: Sheet[] = [];
  const hiddenStyles = new Set<string | undefined>();
  let grid = new Grid(spend);
  let style: Attributes = {};
  let table: Attributes = {};
  let row = { number: 1, repeats: 1, cells: [] as Cell[] };
  let cell: Cell = { column: 0, repeats: 0, height: 1, text: '' };
  /** The elements that are open within a cell. Only its own paragraphs are its text: a comment has some too. */
  let inside: string[] | undefined;
  let isSpreadsheet = false;
  const add = (text: string): void => {
    if (inside?.[0] !== 'p') return;
    spend(0, 0, text.length);
    cell.text += text;
  };
  const endRow = (): void => {
    for (let below = 0; below < row.repeats && row.cells.length > 0; below++)
      for (const { column, repeats, height, text } of row.cells) {
        spend(0, 1, 0);
        for (let at = 0; at < Math.min(repeats, MAX_COLUMNS + 1); at++) grid.put(row.number + below, column + at, text);
        if (height > 1) grid.merge(column, row.number + below, row.number + below + height - 1);
      }
    row = { number: row.number + row.repeats, repeats: 1, cells: [] };
  };
  walkXml(content, {
    open(name, attributes) {
      if (inside) {
        inside.push(name);
        if (name === 'p' || name === 'line-break') add('\n');
        if (name === 'tab') add('\t');
        if (name === 's') add(' '.repeat(Math.min(countIn(attributes, 'text:c'), LONGEST_TEXT)));
      } else if (name === 'spreadsheet') isSpreadsheet = true;
      else if (name === 'style') style = attributes;
      else if (name === 'table-properties' && attributes['table:display'] === 'false')
        hiddenStyles.add(style['style:name']);
      else if (name === 'table') {
        table = attributes;
        grid = new Grid(spend);
        row.number = 1;
      } else if (name === 'table-row') {
        row.repeats = countIn(attributes, 'table:number-rows-repeated');
        cell = { column: 0, repeats: 0, height: 1, text: '' };
      } else if (name === 'table-cell' || name === 'covered-table-cell') {
        inside = [];
        cell = {
          column: cell.column + cell.repeats,
          repeats: countIn(attributes, 'table:number-columns-repeated'),
          height: countIn(attributes, 'table:number-rows-spanned'),
          text: '',
        };
      }
    },
    text: add,
    close(name) {
      if (inside?.length) inside.pop();
      else if (inside) {
        inside = undefined;
        const text = cleanText(cell.text);
        if (text) row.cells.push({ ...cell, text });
      } else if (name === 'table-row') endRow();
      else if (name === 'table')
        sheets.push(grid.sheet(table['table:name'] ?? '', hiddenStyles.has(table['table:style-name'])));
    },
  });
  if (!isSpreadsheet)
    refuse(
      `${source} is an OpenDocument file that is no spreadsheet, or has a password. Save its cases as .ods with no password, or as CSV.`,
      'UNSUPPORTED_MEDIA_TYPE',
    );
  return sheets;
}
