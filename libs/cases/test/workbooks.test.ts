import * as sheetJs from '@e965/xlsx';
import fc from 'fast-check';
import { MaestroSmithError } from '@maestrosmith/contracts';
import { strToU8, zipSync } from 'fflate';
import { describe, expect, it } from 'vitest';
import { isCaseFileName } from '../src/index.ts';
import { read, readTable, table, xlsx } from './fixtures.ts';

function written(bookType: 'xls' | 'ods'): Uint8Array {
  const cases = sheetJs.utils.aoa_to_sheet([
    ['Title', 'Preconditions', 'Steps', 'Data'],
    ['Café', 'Signed in', 'Enter the PIN', { t: 'n', v: 71, z: '0000', w: '0071' }],
    ['Call', null, 'Enter the phone', 987654321098],
  ]);
  cases['!merges'] = [sheetJs.utils.decode_range('B2:B3')];
  const book = sheetJs.utils.book_new(cases, 'Sheet1');
  return sheetJs.write(book, { type: 'buffer', bookType });
}

const ods = (tables: string, styles = '') =>
  zipSync({ 'content.xml': strToU8(`<o:document>${styles}<o:spreadsheet>${tables}</o:spreadsheet></o:document>`) });
const cell = (text: string, more = '') => `<table:table-cell ${more}><text:p>${text}</text:p></table:table-cell>`;
const row = (cells: string, more = '') => `<table:table-row ${more}>${cells}</table:table-row>`;
const HEADER = row(cell('Title') + cell('Steps'));

describe('.xls and .ods', () => {
  it.each(['xls', 'ods'] as const)('reads %s with merged cells, and numbers as they are shown', (kind) => {
    expect(isCaseFileName(`a.${kind}`)).toBe(true);
    expect(read(written(kind), 'upload')).toMatchObject({
      cases: [
        { title: 'Café', preconditions: 'Signed in', steps: ['Enter the PIN\nTest data: 0071'] },
        { title: 'Call', preconditions: 'Signed in', steps: ['Enter the phone\nTest data: 987654321098'] },
      ],
      warnings: [],
    });
  });

  it('reads grouped rows of an .ods, and not its comments, hidden sheets or empty repeats', () => {
    const steps =
      '<table:table-cell><o:annotation><text:p>Why</text:p></o:annotation><text:p>Tap<text:s/>A</text:p><text:p>Tap B</text:p></table:table-cell>';
    const empty = row(
      '<table:table-cell table:number-columns-repeated="16384"/>',
      'table:number-rows-repeated="1048000"',
    );
    const body = `${HEADER}<table:table-row-group>${row(cell('T') + steps)}</table:table-row-group>${empty}`;
    const hide = '<style:style style:name="h"><style:table-properties table:display="false"/></style:style>';
    const tables = `<table:table table:name="A">${body}</table:table><table:table table:name="B" table:style-name="h">${body}</table:table>`;
    expect(read(ods(tables, hide), 'c.ods')).toMatchObject({
      steps: [['Tap A', 'Tap B']],
      warnings: [expect.stringContaining('sheet "B": it is hidden')],
    });
  });

  it('refuses an .ods whose repeats pass the limits', () => {
    const flood = row(
      cell('x'.repeat(999), 'table:number-columns-repeated="16384"'),
      'table:number-rows-repeated="1048000"',
    );
    expect(() => read(ods(`<table:table>${flood}</table:table>`), 'c.ods')).toThrow(/too much in its cells/);
  });

  it('refuses an .xls whose sectors loop', () => {
    const looping = Buffer.from(written('xls'));
    // The first sector is the table of successors, and now each sector is followed by the third.
    for (let at = 512; at < 1024; at += 4) looping.writeUInt32LE(2, at);
    expect(() => read(looping, 'c.xls')).toThrow(/c\.xls is a workbook that is damaged/);
  });

  it('gives cases or a clear error for a damaged .xls', () => {
    const whole = new Uint8Array(written('xls'));
    const property = fc.property(fc.nat(whole.length - 1), fc.nat(255), fc.boolean(), (at, byte, cut) => {
      try {
        expect(read(cut ? whole.subarray(0, at) : whole.with(at, byte), 'c.xls').cases).not.toEqual([]);
      } catch (error) {
        if (!(error instanceof MaestroSmithError)) throw error;
      }
    });
    fc.assert(property, { seed: 1, numRuns: 200 });
  });
});

describe('test data', () => {
  it('is looked up in a sheet of data, which gives no case', () => {
    const cases = table('ID|Title|Steps|Test Data', 'K1|Find|Type the tea|D-1', 'K2|Join|Enter the name|');
    const data = table('Data ID|Input|Name|Expected', 'D-1|Assam||', 'K2||Ivy|', 'D-3|Cocoa||No tea');
    expect(read(xlsx([{ rows: cases }, { name: 'Inputs', rows: data }]), 'c.xlsx')).toMatchObject({
      steps: [['Type the tea\nTest data: Assam'], ['Enter the name\nTest data: Name: Ivy']],
      warnings: [expect.stringContaining('sheet "Inputs", row 4: no case cites this row')],
    });
  });

  it('that no case cites is skipped, and gives no case', () => {
    const data = { name: 'Test data', rows: table('ID|Description|Input|Expected', 'D-1|In stock|Assam|Listed') };
    expect(read(xlsx([{ rows: table('Title|Steps', 'Find|Tap A') }, data]), 'c.xlsx')).toMatchObject({
      titles: ['Find'],
      warnings: [expect.stringContaining('sheet "Test data": this looks like test data')],
    });
  });

  it('may end in a NUL, as fixed-width exports leave it', () => {
    expect(readTable('Title|Steps|Data', 'T|Enter it|71\0').steps).toEqual([['Enter it\nTest data: 71']]);
  });

  it('that is an error is left out, with a warning', () => {
    const xml = '<row r="3"><c r="B3" t="inlineStr"><is><t>Enter it</t></is></c><c t="e"><v>#REF!</v></c></row>';
    const lines = ['Title|Steps|Data', 'T|Open'];
    for (const file of [read(xlsx([{ rows: table(...lines), xml }]), 'c.xlsx'), readTable(...lines, '|Enter it|#REF!')])
      expect(file).toMatchObject({
        steps: [['Open', 'Enter it']],
        warnings: [expect.stringContaining('row 3: column 3 shows the error #REF!')],
      });
  });
});
