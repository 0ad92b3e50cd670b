import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { htmlReport } from '../src/reports/html.ts';
import { junitReport } from '../src/reports/junit.ts';
import { screenOutline } from '../src/reports/outline.ts';
import { describeTime, formatDuration } from '../src/reports/time.ts';
import { sampleRun, SCREEN } from './report-samples.ts';
import { elementsIn } from './xml.ts';

const RUNS = { seed: 7, numRuns: 200 };
const awkward = fc.string({
  unit: fc.constantFrom('<script>', '</', '>', '&', '"', "'", ']]>', '\0', '\x1b', '\ud800', '\uffff', '\n', 'é'),
  minLength: 1,
});

describe('time', () => {
  it('rounds into the next unit', () => {
    const texts = ['0 ms', '999 ms', '1.0 s', '59.9 s', '1 min 0 s', '3 min 5 s'];
    expect([0, 999.4, 999.6, 59_940, 59_960, 185_000].map(formatDuration)).toEqual(texts);
  });

  it('lists the largest use first', () => {
    expect(describeTime({ launching: 900, acting: 0, finding: 2100 })).toBe('finding 2.1 s, launching 900 ms');
  });
});

describe('screenOutline', () => {
  it("leaves out layout, the system's bars and what a secure field holds", () => {
    expect(screenOutline(SCREEN).split('\n')).toEqual([
      'dialog label="Transfer" @100,200 200x40',
      '  button "Pay\\nnow" id="pay" (disabled) @100,200 200x40',
      '  field hint="PIN" (secure) @100,200 200x40',
      '(tappable) @100,200 200x40',
    ]);
  });

  it('says what is missing', () => {
    const nodes = Array.from({ length: 450 }, () => SCREEN.nodes[5]!);
    expect(screenOutline({ ...SCREEN, nodes, partial: true })).toMatch(/\(and 50 more\)\n.*could not be read\)$/);
  });
});

describe('junitReport', () => {
  it("has Maestro's shape", () => {
    const named = elementsIn(junitReport(sampleRun()));
    expect(named('testsuite')[0]).toMatchObject({
      name: 'Test Suite',
      tests: '4',
      failures: '2',
      skipped: '1',
      time: '7.000',
      timestamp: expect.stringMatching(/^2026-03-0\dT\d\d:\d\d:07$/),
    });
    expect(named('testcase')).toMatchObject([
      {
        id: 'TC-1',
        name: 'login',
        classname: 'login',
        file: 'login.yaml',
        status: 'SUCCESS',
        children: ['properties'],
      },
      { status: 'ERROR', children: expect.arrayContaining(['failure']) },
      { status: 'CANCELED', children: expect.arrayContaining(['failure']) },
      { children: expect.arrayContaining(['skipped']) },
    ]);
    expect(named('property').slice(0, 2)).toMatchObject([{ name: 'owner' }, { name: 'tags', value: 'smoke, Pay' }]);
    expect(named('failure')).toMatchObject([
      { text: 'Element not found: Pay\nat pay.yaml:6' },
      { text: 'The run was cancelled.' },
    ]);
  });

  it('is valid XML whatever the text', () => {
    fc.assert(
      fc.property(awkward, (text) => {
        const xml = junitReport(sampleRun(text), text);
        // With every well-formed tag and entity taken out, no markup may be left.
        const markup = /<\?xml[^?]*\?>|<\/?\w+(?: [\w-]+="(?:[^<&"]|&(?:\w+|#\d+);)*")* ?\/?>|&(?:\w+|#\d+);/g;
        expect(xml.replace(markup, '')).not.toMatch(/[<&]|]]>/);
        expect(elementsIn(xml)('script')).toEqual([]);
        expect(xml).not.toMatch(/[^\t\n\r -\ud7ff\ue000-\ufffd\u{10000}-\u{10ffff}]/u);
      }),
      RUNS,
    );
  });
});

describe('htmlReport', () => {
  const read = () => Uint8Array.of(1, 2, 3);

  it('puts the failed flow first and open, with its evidence', () => {
    const page = htmlReport(sampleRun(), read);
    expect(page.match(/(?<=<details class="flow")[^>]*|(?<=class="badge )\w+/g)?.join()).toBe(
      ' open,failed,,cancelled,,passed,,skipped',
    );
    const expected = ['1 of 4 flows failed', 'pay.yaml:6', 'base64,AQID', 'left:10.00%;top:25.00%;width:20.00%'];
    for (const text of [...expected, '2 touches', 'unsafe-control', 'did not settle', 'dialog label='])
      expect(page).toContain(text);
  });

  it('does without a screenshot that is gone', () => {
    expect(htmlReport(sampleRun(), () => undefined)).not.toMatch(/<img|class="outline"/);
  });

  it("lets no user's text become markup", () => {
    const shapeOf = (text: string) => htmlReport(sampleRun(text), read).replace(/[^<>"]/g, '');
    const plain = shapeOf('Pay');
    fc.assert(
      fc.property(awkward, (text) => void expect(shapeOf(text)).toBe(plain)),
      RUNS,
    );
    expect(htmlReport(sampleRun('<script>'), read)).not.toMatch(/<script|href=|src="(?!data:)|url\(/);
  });
});
