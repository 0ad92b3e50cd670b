import { describe, expect, it } from 'vitest';
import { readCases } from '../src/index.ts';
import { read } from './fixtures.ts';

const BREW = { id: 'TC-7', title: 'Brew', steps: ['Open Teas', 'Tap Brew => Timer runs'] };

it('reads text that was copied from a terminal, with its colour codes', () => {
  const feature = '\x1b[1mFeature: Tea\x1b[0m\n@\x1b[31mhot\x07\nScenario: Brew\n\x1b[32m  When I tap Brew\x1b[0m\n';
  expect(readCases(Buffer.from(feature), 'a.feature').cases).toMatchObject([{ title: 'Brew', tags: ['hot', 'Tea'] }]);
});

describe('Markdown', () => {
  it.each([
    [
      'headings',
      '# TC-7: Brew\n## Steps\n1. Open Teas\n2. Tap **Brew**\n## Expected result\n- Timer runs\n## Status\nPassed',
    ],
    ['bold labels', '## TC-7 Brew\n**Steps:**\n- Open Teas\n- Tap Brew\n\n**Expected:** Timer runs'],
    ['an id above the title', '#### TC-7\n## Brew\n- Open Teas\n- Tap Brew\n  Expected: Timer runs\n\n![x](x.png)'],
    [
      'front matter',
      '---\nkey: TC-7\nname: Brew\n---\n**Step 1**\n\nOpen Teas\n\n**Step 2**\n\nTap Brew\n\n**Expected**\n\nTimer runs',
    ],
    [
      'a table of cases',
      '| ID | Title | Steps | Expected |\n|---|---|---|---|\n| TC-7 | Brew | 1. Open Teas<br>2. Tap Brew | Timer runs |',
    ],
    [
      'a table of steps',
      '## TC-7 - Brew\n| # | Action | Expected |\n|---|---|---|\n| 1 | Open Teas | |\n| 2 | Tap Brew | Timer runs |',
    ],
    ['plain labels', 'TC-7 — Brew\n\nSteps\n1. Open Teas\n2. Tap Brew\n\nExpected result\nTimer runs'],
  ])('reads %s', (_, text) => {
    expect(read(text, 'c.md')).toMatchObject({ cases: [BREW], warnings: [] });
  });

  it("gives the file's preconditions to each case, and names a list that it skips", () => {
    const { cases, warnings } = read(
      '# Teas\n## Preconditions\n- Signed in\n## One\n- Tap `A`\n## Two\n- Tap B\n## People\n- Ann',
      'c.md',
    );
    expect(cases).toEqual([
      { title: 'One', preconditions: 'Signed in', steps: ['Tap "A"'] },
      { title: 'Two', preconditions: 'Signed in', steps: ['Tap B'] },
    ]);
    expect(warnings).toEqual([expect.stringContaining('line 8: the list under "People"')]);
  });
});

describe('Gherkin', () => {
  it('makes a case of each example, with the background and tags', () => {
    const text = `@smoke\nFeature: Cups\nBackground:\nGiven I am signed in\n@TC-7\nScenario Outline: Choose\nWhen I tap "<size>"\nThen I see "<ml>"\nBut I see no error\nExamples:\n|size|ml|\n|S|200|\n|L|400|`;
    const { cases } = read(text, 'c.feature');
    expect(cases).toHaveLength(2);
    expect(cases[1]).toEqual({
      id: 'TC-7-2',
      title: 'Choose (L, 400)',
      preconditions: 'I am signed in',
      steps: ['I tap "L" => I see "400"\nI see no error'],
      tags: ['smoke', 'Cups'],
    });
  });

  it('reads another language, and a table as test data', () => {
    const text =
      '# language: de\nFunktionalität: T\nSzenario: Anmelden\nWenn ich es ausfülle\n|Email|a@b.co|\n|PIN|0071|';
    expect(read(text, 'upload').steps).toEqual([['ich es ausfülle\nTest data: Email: a@b.co, PIN: 0071']]);
  });

  it('reads keywords in any letter case, and before a no-break space', () => {
    expect(read('feature: F\nSCENARIO: S\nWHEN\u00a0I tap\nthen it opens', 'c.feature').steps).toEqual([
      ['I tap => it opens'],
    ]);
  });

  it('names the line of a fault', () => {
    expect(() => read('Feature: F\nScenario: S\nWhen I tap\nnow what\n', 'c.feature')).toThrow(/c\.feature, line 4/);
  });
});

describe("a test manager's JSON", () => {
  it.each([
    [
      'TestRail',
      {
        cases: [
          {
            id: 'TC-7',
            title: 'Brew',
            custom_steps_separated: [{ content: 'Open Teas' }, { content: 'Tap Brew', expected: 'Timer runs' }],
          },
        ],
      },
    ],
    [
      'Qase',
      {
        suites: [
          {
            title: 'Teas',
            cases: [
              {
                id: 'TC-7',
                title: 'Brew',
                steps: [{ action: 'Open Teas' }, { action: 'Tap Brew', expected_result: 'Timer runs' }],
              },
            ],
          },
        ],
      },
    ],
    [
      'rows of a sheet',
      [{ 'Test ID': 'TC-7', Name: 'Brew', Steps: '1. Open Teas 2. Tap Brew', 'Expected Result': 'Timer runs' }],
    ],
  ])('reads %s', (_, json) => {
    expect(read(JSON.stringify(json), 'c.json').cases).toMatchObject([BREW]);
  });
});
