import { MaestroSmithError, testCaseSchema } from '@maestrosmith/contracts';
import fc from 'fast-check';
import { strToU8, zipSync } from 'fflate';
import { describe, expect, it } from 'vitest';
import { MAX_CASE_FILE_BYTES, readCases } from '../src/index.ts';
import { csv, read, type Rows, table, xlsx } from './fixtures.ts';

const phrase = fc
  .array(
    fc.constantFrom(
      'Brew',
      'the cup',
      '"Pay, now"',
      'café',
      'a;b',
      '2.5 kg',
      "it's",
      '<email>',
      '50%',
      '${x}',
      '10:30',
      'a & b',
    ),
    { minLength: 1, maxLength: 4 },
  )
  .map((words) => words.join(' '));
const suites = fc
  .array(fc.tuple(phrase, fc.array(phrase, { minLength: 1, maxLength: 4 }), phrase), { minLength: 1, maxLength: 4 })
  .map((cases) =>
    cases.map(([title, steps, result], at) => ({
      id: `TC-${at + 1}`,
      title: `Buy ${title}`,
      actions: steps.map((step) => `Tap ${step}`),
      result: `Shows ${result}`,
    })),
  );
type Suite = typeof suites extends fc.Arbitrary<infer Value> ? Value : never;

const list = (actions: string[]) => actions.map((action, at) => `${at + 1}. ${action}`).join('\n');
const rowPerStep = (suite: Suite, repeat: boolean): Rows =>
  suite.flatMap(({ id, title, actions, result }) =>
    actions.map((action, at) => [
      ...(repeat || at === 0 ? [id, title] : ['', '']),
      String(at + 1),
      action,
      at === actions.length - 1 ? result : '',
    ]),
  );
const LAYOUTS: ((suite: Suite) => Rows)[] = [
  (suite) => [
    ['ID', 'Title', 'Steps', 'Expected'],
    ...suite.map(({ id, title, actions, result }) => [id, title, list(actions), result]),
  ],
  (suite) => [['Key', 'Name', 'Step #', 'Test step', 'Expected Result'], ...rowPerStep(suite, false)],
  (suite) => [['TC ID', 'Summary', 'Test Step', 'Step Action', 'Step Expected'], ...rowPerStep(suite, true)],
  (suite) => [
    ['ID', 'Title', 'Step 1', 'Step 2', 'Step 3', 'Step 4', 'Expected'],
    ...suite.map(({ id, title, actions, result }) => [
      id,
      title,
      ...[0, 1, 2, 3].map((at) => actions[at] ?? ''),
      result,
    ]),
  ],
];
const ENCODINGS = [
  (text: string) => Buffer.from(text),
  (text: string) => Buffer.from(`\uFEFF${text}`),
  (text: string) => Buffer.from(text, 'latin1'),
  (text: string) => Buffer.from(`\uFEFF${text}`, 'utf16le'),
  (text: string) => Buffer.from(`\uFEFF${text}`, 'utf16le').swap16(),
];
const encodings = fc.constantFrom(...ENCODINGS);
const lineEnds = fc.constantFrom('\n', '\r\n', '\r');
const asRead = (suite: Suite) =>
  suite.map(({ id, title, actions, result }) => ({
    id,
    title,
    steps: actions.with(-1, `${actions.at(-1)} => ${result}`),
  }));

describe('the same cases read alike', () => {
  it('in any layout, separator, encoding, letter case and line end', () => {
    const saved = fc.record({
      layout: fc.constantFrom(...LAYOUTS),
      separator: fc.constantFrom(',', ';', '\t', '|'),
      name: fc.constantFrom('c.csv', 'C.TXT', 'upload'),
      lineEnd: lineEnds,
      encode: encodings,
      titled: fc.boolean(),
      upper: fc.boolean(),
      margin: fc.boolean(),
    });
    const property = fc.property(
      suites,
      saved,
      (suite, { layout, separator, name, lineEnd, encode, titled, upper, margin }) => {
        const [header = [], ...body] = layout(suite);
        const rows = [
          ...(titled ? [['Release 4, round 2'], []] : []),
          header.map((text) => (upper ? text.toUpperCase() : text)),
          ...body,
        ].map((row) => (margin ? ['', ...row] : row));
        const expected = { cases: asRead(suite), warnings: [] };
        expect(read(encode(csv(rows, separator, lineEnd)), name)).toMatchObject(expected);
        expect(read(xlsx([{ rows }]), name)).toMatchObject(expected);
      },
    );
    fc.assert(property, { seed: 1, numRuns: 200 });
  });

  it('in Markdown and Gherkin', () => {
    const property = fc.property(suites, encodings, lineEnds, (suite, encode, lineEnd) => {
      const markdown = suite.map(
        ({ id, title, actions, result }) => `## ${id}: ${title}\n${list(actions)}\n\n**Expected:** ${result}\n`,
      );
      const gherkin = suite.map(
        ({ id, title, actions, result }) =>
          `@${id}\nScenario: ${title}\nWhen ${actions.join('\nAnd ')}\nThen ${result}`,
      );
      const saved = (parts: string[]) => encode(parts.join('\n').replaceAll('\n', lineEnd));
      expect(read(saved(markdown), 'c.md').cases).toEqual(asRead(suite));
      expect(read(saved(['Feature:', ...gherkin]), 'c.feature').cases).toEqual(asRead(suite));
    });
    fc.assert(property, { seed: 1 });
  });
});

describe('garbage', () => {
  const names = fc.constantFrom('c.csv', 'c.md', 'c.feature', 'c.json', 'c.xlsx', 'c.txt');
  /** What is wrong with the outcome: an invalid case, or an error that is not ours and does not name the file. */
  function faultOf(bytes: Uint8Array, name: string) {
    try {
      return testCaseSchema.array().min(1).safeParse(readCases(bytes, name).cases).error;
    } catch (error) {
      return error instanceof MaestroSmithError && error.message.includes(name) ? undefined : error;
    }
  }

  it('of any text gives valid cases or a clear error', () => {
    const pieces = [
      'Title,Steps,Data,Expected\n',
      'Feature:',
      'Scenario: ',
      'When ',
      'Examples:',
      '# language: ',
      '## ',
      'Steps:',
      '|---|',
      '---\n',
      '```',
      '<br>',
      '1. ',
      '- ',
      'sep=',
      '[{"steps":',
      '}]',
      ...'\n\n\n,,"|:*\0'.split(''),
    ];
    const text = fc.array(
      fc.oneof({ arbitrary: fc.constantFrom(...pieces), weight: 4 }, fc.string({ unit: 'binary', maxLength: 4 })),
      { maxLength: 40, size: 'max' },
    );
    fc.assert(
      fc.property(text, names, (parts, name) => {
        expect(faultOf(Buffer.from(parts.join('')), name)).toBeUndefined();
      }),
      { seed: 1, numRuns: 1500 },
    );
  });

  it('in a workbook gives valid cases or a clear error', () => {
    const whole = xlsx([{ rows: table('Title|Steps', 'T|Tap A') }]);
    const property = fc.property(fc.nat(whole.length - 1), fc.nat(255), fc.boolean(), (at, byte, cut) => {
      expect(faultOf(cut ? whole.subarray(0, at) : whole.with(at, byte), 'c.xlsx')).toBeUndefined();
    });
    fc.assert(property, { seed: 1, numRuns: 300 });
  });
});

describe('limits', () => {
  const tooLarge = expect.objectContaining({ code: 'PAYLOAD_TOO_LARGE' });

  it('refuses a file that is too large, packed or unpacked', () => {
    expect(() => read(new Uint8Array(MAX_CASE_FILE_BYTES + 1))).toThrow(tooLarge);
    const bomb = zipSync({ 'xl/workbook.xml': new Uint8Array(210 * 1024 * 1024) }, { level: 1 });
    expect(() => read(bomb, 'c.xlsx')).toThrow(/unpacks to over 200 MB/);
  });

  it.each([
    ['lines', 'c.csv', '\n'.repeat(1_000_001)],
    ['cells', 'c.csv', ','.repeat(10_000_001)],
    ['nested quotes', 'c.md', `\n${'>'.repeat(50_000)} a`],
  ])('refuses too many %s', (_, name, text) => {
    expect(() => read(`Title,Steps\n${text}`, name)).toThrow(tooLarge);
  });

  it('refuses XML that is nested without end', () => {
    expect(() => read(xlsx([{ xml: '<a>'.repeat(300_000) }]), 'c.xlsx')).toThrow(tooLarge);
  });

  it('reads a sheet that is huge but nearly empty', () => {
    const xml = '<row r="1048576"><c r="XFD1048576"><v>1</v></c></row>';
    expect(
      read(xlsx([{ rows: table('Title|Steps', 'T|Tap A'), xml, merges: ['A2:XFD1048576'] }]), 'c.xlsx').steps,
    ).toEqual([['Tap A']]);
  });

  it('skips a case with too many steps alone', () => {
    const { titles, warnings } = read(
      csv([
        ['Title', 'Steps'],
        ['Long', 'Tap A\n'.repeat(501)],
        ['Short', 'Tap B'],
      ]),
    );
    expect([titles, warnings]).toEqual([['Short'], [expect.stringContaining('row 2: "Long" has 501 steps')]]);
  });

  it.each<[string, Uint8Array]>([
    ['an old Word document', Buffer.from('d0cf11e0a1b11ae1', 'hex')],
    ['a PDF', Buffer.from('%PDF-1.7')],
    ['a Word document', zipSync({ 'word/_rels/a': strToU8('x') })],
  ])('names %s', (kind, bytes) => {
    expect(() => read(bytes, 'c.xlsx')).toThrow(kind);
  });
});
