import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { readCases } from '../src/index.ts';
import { csv, read, readTable, table, xlsx } from './fixtures.ts';

const md = (...lines: string[]) => read(lines.join('\n'), 'c.md');
const STEP_TABLE = [
  '| # | Step | Expected |',
  '|---|---|---|',
  '| 1 | Tap Cups | |',
  '| 2 | Tap Mug | Mug shows |',
  '',
];
const STEPS = ['Tap Cups', 'Tap Mug => Mug shows'];

describe('every text is in a case, or in a warning that names its place', () => {
  /** Each "@" becomes a word that stands nowhere else. */
  function withOwnWords(lines: string[]): string[] {
    let count = 0;
    const letters = (): string => String(count++).replace(/\d/g, (digit) => 'bcdfghjklm'.charAt(Number(digit)));
    return lines.map((line) => line.replaceAll('@', () => `Zq${letters()}x`));
  }

  function names(warning: string, line: number): boolean {
    return [...warning.matchAll(/(?:row|line)s? ((?:\d+(?:-\d+)?(?:, )?)+)/g)]
      .flatMap(([, list = '']) => list.split(', '))
      .map((run) => run.split('-').map(Number))
      .some(([from = 0, to = from]) => from <= line && line <= to);
  }

  /** `columnOf` gives the header above a word. A warning that skips a whole case names the line where that starts. */
  function expectAccounted(lines: string[], bytes: Uint8Array, name: string, columnOf = (_word: string) => '') {
    const { cases, warnings } = readCases(bytes, name);
    const kept = JSON.stringify(cases);
    const skipped = warnings.filter((warning) => warning.includes('skipped'));
    const silent = lines.flatMap((line, at) =>
      (line.match(/Zq\w+x/g) ?? []).filter(
        (word) =>
          !kept.includes(word) &&
          !warnings.some((warning) => names(warning, at + 1) || warning.includes(`"${columnOf(word)}"`)) &&
          !skipped.some((warning) => Number(/(?:row|line) (\d+)/.exec(warning)?.[1]) <= at + 1),
      ),
    );
    expect(silent).toEqual([]);
  }

  it('in Markdown of any shape', () => {
    const block = fc.constantFrom(
      '## @',
      '### TC-9 @',
      '**@**',
      '@ and @',
      '- Tap @',
      '1. Tap @',
      '   - @',
      '> @',
      '',
      '```\n@\n```',
      'Steps:',
      '## Notes',
      '## Test data',
      'Title: @',
      'ID: @',
      'Expected: @',
      'Description: @',
      '**@:** @',
      'Step 2: Tap @',
      'Preconditions: @',
      'Priority: @',
      '\n| Name | @ |\n|---|---|\n| @ | @ | @ |\n',
      '\n| Step | Expected |\n|---|---|\n| Tap @ | @ | @ |\n',
    );
    const property = fc.property(fc.array(block, { maxLength: 10 }), (blocks) => {
      const lines = withOwnWords(['## TC-1 One', '1. Tap A', '', ...blocks.join('\n').split('\n')]);
      expectAccounted(lines, Buffer.from(lines.join('\n')), 'c.md');
    });
    fc.assert(property, { seed: 1, numRuns: 250 });
  });

  it('in a table of any shape', () => {
    const more = fc.shuffledSubarray([
      'ID',
      'Description',
      'Data',
      'Expected',
      'Notes',
      'Browser',
      'Step #',
      'Action',
      '',
    ]);
    const cell = fc.constantFrom('', '', '@', 'Tap @', '@: @', '@:', '1. @ 2. @');
    const rows = fc.array(fc.array(cell, { minLength: 11, maxLength: 11 }), { maxLength: 5 });
    const property = fc.property(more, rows, fc.boolean(), (others, body, asWorkbook) => {
      const header = ['Title', 'Steps', ...others];
      const written = [header, header.map((_, at) => ['One', 'Tap A'][at] ?? ''), ...body];
      const lines = withOwnWords(written.map((cells) => cells.slice(0, header.length).join('|')));
      const cells = table(...lines);
      const columnOf = (word: string) => header.find((_, at) => cells.some((row) => row[at]?.includes(word))) ?? '';
      expectAccounted(lines, asWorkbook ? xlsx([{ rows: cells }]) : Buffer.from(csv(cells)), 'c.csv', columnOf);
    });
    fc.assert(property, { seed: 1, numRuns: 150 });
  });

  it('with one warning for the columns that are not read, and none for the record of a run', () => {
    const { warnings } = readTable(
      'Title|Steps|Expected|Notes|Status|Browser',
      'A|Tap A|B|Slow|Pass|Edge',
      'C|Tap C|D|Old||',
    );
    expect(warnings).toEqual([
      expect.stringContaining('row 2: from here on, text under "Notes", "Browser" is in no case'),
    ]);
  });

  it('though another case has the same words', () => {
    const { warnings } = md('## TC-1 One', '1. Tap Mug', '', '**Also:** Tap Save', '## TC-2 Two', '1. Also tap Save');
    expect(warnings).toEqual([expect.stringContaining('line 4: "Also: Tap Save"')]);
  });

  it.each([
    ['c.feature', 'Feature: F\nScenario: S\nWhn I sign in\nWhen I tap', 'line 3: "Whn I sign in"'],
    [
      'c.json',
      '[{"title": "T", "steps": [{"action": "Tap A", "check": "B shows"}]}]',
      'at 0.steps.0: from here on, text under "check"',
    ],
    ['c.json', '[{"Name": "T", "Steps": "Tap A", "Then": "B shows"}]', 'text under "Then"'],
    ['c.csv', `Title,Steps${','.repeat(600)}\nT,Tap A${','.repeat(600)}x`, 'row 2: from here on, text past column 500'],
  ])('in %s', (name, text, warning) => {
    expect(read(text, name).warnings).toContainEqual(expect.stringContaining(warning));
  });
});

describe('cases that may be merged or split', () => {
  it.each([
    ['its steps count from 1 again', ['Title|Steps', 'T|1. Tap A~2. Tap B~1. Tap C~2. Tap D']],
    ['it holds "Test Case ID: TC2"', ['Title|Steps', 'T|Tap A~Test Case ID: TC2~Tap B']],
    ['row 3: this is read as a case of its own', ['Title|Steps', 'Fill the|1. Tap A', 'kettle|2. Tap B']],
    ['row 3: this row has no id', ['ID|Title|Steps', 'K1|Fill the|Tap A', '|kettle|Tap B']],
  ])('get the warning %j', (warning, lines) => {
    expect(readTable(...lines).warnings).toEqual([expect.stringContaining(warning)]);
  });

  it('are one where a title wraps and the steps count on', () => {
    expect(readTable('ID|Title|Steps', 'K1|Fill the|1 Tap Cups', '|kettle|2 Tap Mug')).toMatchObject({
      cases: [{ id: 'K1', title: 'Fill the kettle', steps: ['Tap Cups', 'Tap Mug'] }],
      warnings: [],
    });
  });
});

describe('steps with bare numbers', () => {
  it('go on in a row that has none, and may stand alone', () => {
    const rows = ['K1|Pour|1 Tap the cup', '||on the left', '||2 Tap Mug', 'K2|Rinse|1 Tap Rinse', '|Other cases|'];
    expect(readTable('ID|Title|Steps', ...rows)).toMatchObject({
      steps: [['Tap the cup on the left', 'Tap Mug'], ['Tap Rinse']],
      warnings: [expect.stringContaining('"Other cases" has no steps')],
    });
  });
});

describe('Markdown', () => {
  it.each([
    [['- Tap Cups', '- Tap Mug', '**Expected:**', '- Mug shows']],
    [['1. Tap Cups', '2. Tap Mug', '**预期结果**:', '- Mug shows']],
    [['1. Tap Cups', '2. Tap Mug', '   Resultado esperado: Mug shows']],
  ])('reads results whose label touches the list of steps, in any language: %j', (lines) => {
    expect(md('## TC-1 Pour', ...lines)).toMatchObject({ steps: [STEPS], warnings: [] });
  });

  it('goes on with the steps after a result, and takes no precondition for a heading', () => {
    const given = ['**Preconditions:**', '- Signed in', '**Steps:**'];
    expect(md('## Pour', ...given, '1. Tap Cups', '**Expected:**', '- Cups show', '2. Tap Mug').cases).toEqual([
      { title: 'Pour', preconditions: 'Signed in', steps: ['Tap Cups => Cups show', 'Tap Mug'] },
    ]);
  });

  it('has one warning for all the labels that stand once', () => {
    expect(md('## TC-1 Pour', '**Phone:** Old', '', '**Net:** Slow', '', 'Steps:', '1. Tap Mug').warnings).toEqual([
      expect.stringContaining('line 2: "Phone: Old" is in no case, nor is text at line 4.'),
    ]);
  });

  const labelled = (n: number) => [
    `Test Case ID: K${n}`,
    `Title: Pour ${n}`,
    'Steps:',
    'Tap Cups',
    'Tap Mug',
    'Expected: Mug shows',
    '',
  ];
  const form = (n: number, steps: string[], result: string) => [
    `| Test Case | TC-${n} - Pour ${n} |`,
    '|---|---|',
    ...steps,
    `| ${result} | Mug shows |`,
    '',
  ];
  const BELOW = ['| Steps | |', '| | 1 - Tap Cups |', '| | 2 - Tap Mug |'];
  const BESIDE = ['| Passos | - Tap Cups <br> - Tap Mug |'];

  it.each([
    ['labels under the page heading', 'K', ['# Kitchen', '', ...labelled(1), ...labelled(2)]],
    ['cases that are items of a list', 'K', ['# Kitchen', '', '1. Cups', ...labelled(1), '2. Mugs', ...labelled(2)]],
    [
      'forms with steps below the label',
      'TC-',
      ['## Kitchen', ...form(1, BELOW, 'Expected'), ...form(2, BELOW, 'Expected')],
    ],
    ['forms in Portuguese', 'TC-', ['## Cozinha', ...[1, 2].flatMap((n) => form(n, BESIDE, 'Critério de Êxito'))]],
  ])('reads %s', (_, prefix, lines) => {
    const cases = [1, 2].map((n) => ({ id: prefix + n, title: `Pour ${n}`, steps: STEPS }));
    expect(md(...lines)).toMatchObject({ cases, warnings: [] });
  });

  it.each([
    ['## Notes', '- Step 2 is slow'],
    ['## Notes', 'Step 2: Slow on old phones'],
    ['## Known faults', 'Step 2 is slow'],
  ])('makes no step of %j, %j', (heading, note) => {
    const { steps, warnings } = md('# Pour', ...STEP_TABLE, heading, note);
    expect(steps).toEqual([STEPS]);
    expect(warnings.join()).toMatch(/lines? 8/);
  });

  it.each([
    [['| Field | Value |', '|---|---|', '| Name | Ivy |', '| Town | York |']],
    [['| Name | Town |', '|---|---|', '| Ivy | York |']],
  ])('reads a table under "Test data" as data, whatever it names', (data) => {
    expect(md('# Pour', '## Test data', ...data, '', '## Steps', ...STEP_TABLE)).toMatchObject({
      cases: [{ title: 'Pour', preconditions: 'Test data: Name: Ivy, Town: York' }],
      warnings: [],
    });
  });
});
