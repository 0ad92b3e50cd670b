import { strToU8, zipSync } from 'fflate';
import { readCases, type ReadOptions } from '../src/index.ts';

export type Rows = string[][];

export function csv(rows: Rows, separator = ',', lineEnd = '\n'): string {
  const cell = (text: string) => (/[",;|\t\n]/.test(text) ? `"${text.replaceAll('"', '""')}"` : text);
  return rows.map((row) => row.map(cell).join(separator).replaceAll('\n', lineEnd) + lineEnd).join('');
}

interface SheetSpec {
  name?: string;
  rows?: Rows;
  /** Rows as XML, for what text cells cannot say. */
  xml?: string;
  merges?: string[];
  hidden?: boolean;
}

const escape = (text: string) => text.replaceAll('&', '&amp;').replaceAll('<', '&lt;').replaceAll('"', '&quot;');

export function xlsx(sheets: SheetSpec[], styles = ''): Uint8Array {
  const strings: string[] = [];
  const cell = (text: string, column: number, row: number) =>
    text && `<c r="${String.fromCharCode(65 + column)}${row}" t="s"><v>${strings.push(text) - 1}</v></c>`;
  const parts = sheets.map(({ rows = [], xml = '', merges = [] }, at) => {
    const data = rows.map(
      (cells, r) => `<row r="${r + 1}">${cells.map((text, c) => cell(text, c, r + 1)).join('')}</row>`,
    );
    const merged = merges.map((ref) => `<mergeCell ref="${ref}"/>`).join('');
    const sheet = `<worksheet><sheetData>${data.join('')}${xml}</sheetData><mergeCells>${merged}</mergeCells></worksheet>`;
    return [`xl/worksheets/s${at}.xml`, sheet];
  });
  const link = (id: string, type: string, target: string) =>
    `<Relationship Id="${id}" Type="x/${type}" Target="${target}"/>`;
  const names = sheets.map(
    ({ name, hidden }, at) =>
      `<sheet name="${escape(name ?? `Sheet${at + 1}`)}" r:id="r${at}"${hidden ? ' state="hidden"' : ''}/>`,
  );
  const files = {
    ...Object.fromEntries(parts),
    'xl/workbook.xml': `<workbook><sheets>${names.join('')}</sheets></workbook>`,
    'xl/_rels/workbook.xml.rels': `<Relationships>${[
      ...sheets.map((_, at) => link(`r${at}`, 'worksheet', `worksheets/s${at}.xml`)),
      link('t', 'sharedStrings', 'sharedStrings.xml'),
      link('s', 'styles', 'styles.xml'),
    ].join('')}</Relationships>`,
    'xl/sharedStrings.xml': `<sst>${strings.map((text) => `<si><t>${escape(text)}</t></si>`).join('')}</sst>`,
    'xl/styles.xml': `<styleSheet>${styles}</styleSheet>`,
  };
  return zipSync(Object.fromEntries(Object.entries(files).map(([name, text]) => [name, strToU8(text as string)])));
}

/** What a file holds, with each step as "action => expected". */
export function read(content: string | Uint8Array, name = 'cases.csv', options?: ReadOptions) {
  const { cases, warnings } = readCases(typeof content === 'string' ? Buffer.from(content) : content, name, options);
  const brief = cases.map((each) => ({
    ...each,
    steps: each.steps.map(({ action, expected }) => (expected ? `${action} => ${expected}` : action)),
  }));
  return { cases: brief, warnings, steps: brief.map(({ steps }) => steps), titles: brief.map(({ title }) => title) };
}

/** A table written with "|" between cells and "~" for a line break in one. */
export function table(...lines: string[]): Rows {
  return lines.map((line) => line.split('|').map((text) => text.replaceAll('~', '\n')));
}

export const readTable = (...lines: string[]) => read(csv(table(...lines)));
