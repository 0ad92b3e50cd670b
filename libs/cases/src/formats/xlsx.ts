import { posix } from 'node:path';
import { refuse } from '../report.ts';
import { columnIndex, type Sheet } from '../table/sheet.ts';
import { cleanText } from '../text/cell.ts';
import { budgetFor, Grid, type Spend } from './grid.ts';
import { readOpenDocument } from './ods.ts';
import { numberFormats, type ShowNumber } from './xlsx-numbers.ts';
import { type Attributes, elementsOf, walkXml, type XmlVisitor } from './xml.ts';
import { unzip } from './zip.ts';

interface Book {
  strings: string[];
  showNumber: ShowNumber;
  spend: Spend;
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
  if (text === '') return '';
  if (t === 's') return book.strings[Number(text)] ?? '';
  if (t === 'b') return text === '1' ? 'TRUE' : 'FALSE';
  return cleanText(t === 'n' ? book.showNumber(text, Number(s ?? 0)) : text);
}

function gridOf(xml: Uint8Array, book: Book): Grid {
  const grid = new Grid(book.spend);
  let row = 0;
  let column = -1;
  const cells = textVisitor('c', (text, attributes) => {
    column = attributes.r ? columnIndex(/^\D*/.exec(attributes.r)?.[0] ?? '') : column + 1;
    grid.put(row, column, valueOf(text, attributes, book));
  });
  walkXml(xml, {
    ...cells,
    open(name, attributes) {
      if (name === 'row') [row, column] = [Number(attributes.r) || row + 1, -1];
      const range = name === 'mergeCell' ? /^([A-Z]+)(\d+):[A-Z]+(\d+)$/.exec(attributes.ref ?? '') : null;
      if (range) grid.merge(columnIndex(range[1] ?? ''), Number(range[2]), Number(range[3]));
      cells.open(name, attributes);
    },
  });
  return grid;
}

function refuseOtherArchive(files: Map<string, Buffer>, source: string): never {
  const has = (start: string): boolean => [...files.keys()].some((name) => name.startsWith(start));
  if (has('word/'))
    refuse(`${source} is a Word document. Copy its cases into a spreadsheet or Markdown.`, 'UNSUPPORTED_MEDIA_TYPE');
  const kind = has('xl/') ? 'a binary workbook' : 'an archive with no workbook in it';
  return refuse(
    `${source} is ${kind}. Open it in a spreadsheet program and save it as .xlsx or CSV.`,
    'UNSUPPORTED_MEDIA_TYPE',
  );
}

/** Reads a workbook that is an archive: Excel's, or an OpenDocument one. */
export function readWorkbook(bytes: Uint8Array, source: string): Sheet[] {
  const files = unzip(
    bytes,
    /^(?:xl\/(?!drawings|theme|charts|pivot|calcchain).*\.(?:xml|rels)|content\.xml|word\/_rels\/.*)$/,
    source,
  );
  const content = files.get('content.xml');
  if (content) return readOpenDocument(content, source);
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
  const book: Book = {
    strings: [],
    showNumber: numberFormats(
      typed('/styles'),
      /^(?:1|true)$/.test(elementsOf(workbook, 'workbookPr')[0]?.date1904 ?? ''),
    ),
    spend: budgetFor(source),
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
    return gridOf(xml, book).sheet(sheet.name ?? '', /hidden/i.test(sheet.state ?? ''));
  });
}
