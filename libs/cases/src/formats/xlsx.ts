import { posix } from 'node:path';
import { MAX_CELL_CHARS, MAX_CELLS, MAX_COLUMNS, MAX_ROWS } from '../limits.ts';
import { refuse } from '../report.ts';
import { columnIndex, type Row, type Sheet } from '../table/sheet.ts';
import { cleanText } from '../text/cell.ts';
import { numberFormats, type ShowNumber } from './xlsx-numbers.ts';
import { type Attributes, elementsOf, walkXml, type XmlVisitor } from './xml.ts';
import { unzip } from './zip.ts';

interface Book {
  strings: string[];
  showNumber: ShowNumber;
  /** Counts what has been read against the limits. */
  spend(rows: number, cells: number, chars: number): void;
}

/** Gathers the text of each `element`, without its formula and its phonetic guide. */
function textVisitor(element: string, done: (text: string, attributes: Attributes) => void): Required<XmlVisitor> {
  let [text, reading, phonetic] = ['', false, false];
  let own: Attributes = {};
  return {
    open(name, attributes) {
      if (name === element) [text, own] = ['', attributes];
      if (name === 'rPh') phonetic = true;
      reading = (name === 't' || name === 'v') && !phonetic;
    },
    text: (part) => void (reading && (text += part)),
    close(name) {
      reading = false;
      if (name === 'rPh') phonetic = false;
      if (name === element)
        done(
          text.replace(/_x([\da-f]{4})_/gi, (_, code: string) => String.fromCharCode(parseInt(code, 16))),
          own,
        );
    },
  };
}

function valueOf(text: string, { t = 'n', s }: Attributes, book: Book): string {
  if (text === '' || t === 'e') return '';
  if (t === 's') return book.strings[Number(text)] ?? '';
  if (t === 'b') return text === '1' ? 'TRUE' : 'FALSE';
  return cleanText(t === 'n' ? book.showNumber(text, Number(s ?? 0)) : text);
}

function applyMerges(rows: Row[], ranges: string[], book: Book): void {
  const positions = new Map(rows.map(({ number }, at) => [number, at]));
  for (const range of ranges) {
    const [, letters = '', top, bottom] = /^([A-Z]+)(\d+):[A-Z]+(\d+)$/.exec(range) ?? [];
    const [column, start = -1] = [columnIndex(letters), positions.get(Number(top))];
    const text = rows[start]?.cells[column];
    for (let at = start + 1; text && (rows[at]?.number ?? Infinity) <= Number(bottom); at++) {
      book.spend(0, 1, text.length);
      ((rows[at] as Row).merged ??= new Map()).set(column, text);
    }
  }
}

function rowsOf(xml: Uint8Array, book: Book): Row[] {
  const rows: Row[] = [];
  const merges: string[] = [];
  let row: Row = { number: 0, cells: [] };
  let column = -1;
  const cells = textVisitor('c', (text, attributes) => {
    column = attributes.r ? columnIndex(/^\D*/.exec(attributes.r)?.[0] ?? '') : column + 1;
    const value = column >= 0 && column < MAX_COLUMNS ? valueOf(text, attributes, book) : '';
    if (value === '') return;
    book.spend(row.cells.length === 0 ? 1 : 0, Math.max(0, column + 1 - row.cells.length), value.length);
    if (row.cells.length === 0) rows.push(row);
    while (row.cells.length < column) row.cells.push('');
    row.cells[column] = value;
  });
  walkXml(xml, {
    ...cells,
    open(name, attributes) {
      if (name === 'row') [row, column] = [{ number: Number(attributes.r) || row.number + 1, cells: [] }, -1];
      if (name === 'mergeCell') merges.push(attributes.ref ?? '');
      cells.open(name, attributes);
    },
  });
  applyMerges(rows, merges, book);
  return rows;
}

function refuseOtherArchive(files: Map<string, Buffer>, source: string): never {
  const has = (start: string): boolean => [...files.keys()].some((name) => name.startsWith(start));
  if (has('word/'))
    refuse(`${source} is a Word document. Copy its cases into a spreadsheet or Markdown.`, 'UNSUPPORTED_MEDIA_TYPE');
  const kind = has('mimetype')
    ? 'an OpenDocument file'
    : has('xl/')
      ? 'a binary workbook'
      : 'an archive with no .xlsx workbook in it';
  return refuse(
    `${source} is ${kind}. Open it in a spreadsheet program and save it as .xlsx or CSV.`,
    'UNSUPPORTED_MEDIA_TYPE',
  );
}

export function readWorkbook(bytes: Uint8Array, source: string): Sheet[] {
  const files = unzip(
    bytes,
    /^(?:xl\/(?!drawings|theme|charts|pivot|calcchain).*\.(?:xml|rels)|mimetype|word\/_rels\/.*)$/,
    source,
  );
  const workbook = files.get('xl/workbook.xml') ?? refuseOtherArchive(files, source);
  const links = elementsOf(files.get('xl/_rels/workbook.xml.rels'), 'Relationship');
  const part = (link: Attributes | undefined): Buffer | undefined =>
    files.get(
      posix
        .resolve('/xl', link?.Target ?? '')
        .slice(1)
        .toLowerCase(),
    );
  const typed = (type: string): Buffer | undefined => part(links.find(({ Type }) => Type?.endsWith(type)));
  const left = { rows: MAX_ROWS, cells: MAX_CELLS, chars: MAX_CELL_CHARS };
  const book: Book = {
    strings: [],
    showNumber: numberFormats(
      typed('/styles'),
      /^(?:1|true)$/.test(elementsOf(workbook, 'workbookPr')[0]?.date1904 ?? ''),
    ),
    spend(rows, cells, chars) {
      if (Math.min((left.rows -= rows), (left.cells -= cells), (left.chars -= chars)) < 0)
        refuse(
          `${source} has over ${MAX_ROWS} rows, or too much in its cells. Split the workbook.`,
          'PAYLOAD_TOO_LARGE',
        );
    },
  };
  walkXml(
    typed('/sharedStrings'),
    textVisitor('si', (text) => book.strings.push(cleanText(text))),
  );
  return elementsOf(workbook, 'sheet').map((sheet) => {
    const id = Object.entries(sheet).find(([name]) => name.endsWith(':id'))?.[1];
    const xml =
      part(links.find(({ Id }) => Id === id)) ??
      refuse(`${source} is damaged: sheet "${sheet.name}" is missing. Save it again as .xlsx.`);
    book.spend(0, 0, xml.length);
    return { name: sheet.name ?? '', hidden: /hidden/i.test(sheet.state ?? ''), rows: rowsOf(xml, book) };
  });
}
