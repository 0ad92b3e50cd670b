import { type Box, notCheckedIn } from '@maestrosmith/contracts';
import { button, FakeDevice, label, type Widget } from '@maestrosmith/testing/fake-device';
import { describe, expect, it } from 'vitest';
import { csvReport, htmlReport, junitReport } from '../src/index.ts';

const HEAD = 'appId: app\nname: Pay a bill\nproperties:\n  testCaseId: "TC-7"\n---\n';
const CASE = `${HEAD}# Step 1: Open the app
- launchApp

# Step 2: Tap Pay
# Expected: "Paid" is shown, and no error
- extendedWaitUntil: { visible: Pay }
- tapOn: Pay
- assertVisible: Paid
- assertNotVisible: Error

# Step 3: Tap Done
# Expected: The <b>receipt</b> is shown
- tapOn: Done
- assertVisible: Receipt
`;
const PICTURES = { pictures: true };

/** Each button leads to the next page. A picture is the number of the page that it was taken on. */
function appOf(...pages: Widget[][]): FakeDevice & { blanked: Box[][] } {
  const device = Object.assign(new FakeDevice(true), { blanked: [] as Box[][] });
  let page = 0;
  const leading = (widget: Widget): Widget => ({
    ...widget,
    onTap: () => page++,
    children: widget.children?.map(leading),
  });
  device.draw = () => (pages[page] ?? []).map(leading);
  device.driver.screenshot = async () => ((device.time += 10), new Uint8Array([page]));
  device.host.pictures.blankOut = (png, boxes) => (device.blanked.push(boxes), png);
  return device;
}

const bill = (last = 'Receipt') =>
  appOf([button('Pay')], [label('Paid', { y: 120 }), button('Done', { y: 300 })], [label(last)]);

describe("a flow that quotes its case's steps", () => {
  it('has the words, the assertions and the marked screen of each', async () => {
    const { caseSteps, files, report } = await bill().run(CASE, PICTURES);
    expect(caseSteps).toMatchObject([
      { order: 1, action: 'Open the app', status: 'passed', checks: [], shots: [] },
      {
        order: 2,
        expected: '"Paid" is shown, and no error',
        status: 'passed',
        checks: [{ description: 'assertVisible "Paid"' }, { description: 'assertNotVisible "Error"' }],
        shots: [{ screenshot: 'flow/check-4.png', marks: [{ step: 4, box: { y: 120 } }] }],
      },
      { order: 3, status: 'passed', shots: [{ screenshot: 'flow/check-7.png' }] },
    ]);
    expect([...files.values()].map(([page]) => page)).toEqual([1, 2]);
    const html = htmlReport(report, (name) => files.get(name));
    expect(html).toMatch(/TC-7[^]*Step 2: Tap Pay[^]*assertVisible[^]*<img[^]*class="outline" style="[^"]*top:15.00%/);
    expect(html).not.toContain('<b>receipt');
  });

  it('takes no picture that nobody would see', async () => {
    const { caseSteps, files } = await bill().run(CASE);
    expect({ files: files.size, shots: caseSteps?.flatMap(({ shots }) => shots) }).toEqual({ files: 0, shots: [] });
  });

  it('names the case, the failing step and its expectation', async () => {
    const { caseSteps, report } = await bill('Oops').run(`${CASE}\n# Step 4: Leave\n- back\n`);
    expect(caseSteps?.map(({ status }) => status)).toEqual(['passed', 'passed', 'failed', 'not_run']);
    expect(junitReport(report)).toMatch(
      /classname="TC-7"[^]*<failure message="Case TC-7, step 3: Tap Done\. Expected: The &lt;b&gt;receipt/,
    );
    expect(csvReport(report)).toContain(
      '\r\n"TC-7","Pay a bill","failed",3,"Tap Done","The <b>receipt</b> is shown","Assertion',
    );
  });

  it('gives each marker at the end to its own step', async () => {
    const marker = (text: string) => `- assertTrue: { condition: "\${false}", label: ${text} }\n`;
    const { caseSteps } = await bill().run(`${CASE}\n# Not checked. Put…\n${marker('no error')}${marker('receipt')}`);
    expect(caseSteps?.slice(1)).toMatchObject([
      { status: 'unproven', notChecked: ['no error'], isFailing: true },
      { status: 'unproven', notChecked: ['receipt'] },
    ]);
  });

  it('shows as not checked what was waived, and what has lost its assertion', async () => {
    const edited = CASE.replace('---', '  notChecked: "step 2"\n---')
      .replace('- extendedWait', '# Not checked: no error -- by eye\n$&')
      .replace('- assertVisible: Receipt\n', '');
    const flow = await bill().run(edited);
    expect(flow.caseSteps?.slice(1)).toMatchObject([
      { status: 'not_checked', expected: '"Paid" is shown, and no error', notChecked: ['no error -- by eye'] },
      { status: 'not_checked', checks: [] },
    ]);
    expect(notCheckedIn(flow)).toBe('step 2, step 3');
    expect(csvReport(flow.report)).toContain('"Pay a bill","not checked"');
  });
});

it('shows a flow that quotes nothing by its runs of checks, those of sub-flows too', async () => {
  const files = { 'done.yaml': 'appId: app\n---\n- tapOn: Done\n- extendedWaitUntil: { visible: Receipt }' };
  const { caseSteps } = await bill().run('- tapOn: Pay\n- assertVisible: Paid\n- runFlow: done.yaml', PICTURES, files);
  expect(caseSteps).toMatchObject([
    { action: 'After tapOn "Pay"', status: 'passed', shots: [{ marks: [{ step: 2 }] }] },
    { action: 'After tapOn "Done"', status: 'passed', shots: [{ marks: [{ step: 5 }] }] },
  ]);
});

describe('the pictures of checks', () => {
  it('keep to a tenth of the time, and the other screens are drawn', async () => {
    const run = (options: object) => {
      const device = appOf(...Array.from({ length: 41 }, (_page, at) => [label(`Page ${at}`), button('Next')]));
      device.captureMs = 100;
      device.driver.screenshot = async () => ((device.time += 90), new Uint8Array([1]));
      return device.run(
        Array.from({ length: 40 }, (_step, at) => `- tapOn: Next\n- assertVisible: Page ${at + 1}\n`).join(''),
        options,
      );
    };
    const without = await run({});
    const { durationMs, caseSteps = [] } = await run(PICTURES);
    const shots = caseSteps.flatMap((step) => step.shots);
    expect(durationMs / without.durationMs).toBeLessThan(1.1);
    expect(shots.filter(({ marks }) => marks.length === 1)).toHaveLength(40);
    expect(shots.at(-1)?.screenshot).toBeDefined();
    expect(shots.find(({ sketch }) => sketch)?.sketch?.map(({ names }) => names[0])).toContain('Next');
  });

  it('are not of a screen that has lost what was checked', async () => {
    const device = appOf();
    const start = device.time;
    device.draw = () => [device.time < start + 1000 ? label('Saved') : button('Next')];
    const { caseSteps, files } = await device.run('- assertVisible: Saved\n- tapOn: Next', PICTURES);
    expect(caseSteps?.[0]?.shots).toMatchObject([{ sketch: [{ names: ['Saved'] }] }]);
    expect(files.size).toBe(0);
  });

  it('have secrets blanked, also on the page under a dialog, as the failure has', async () => {
    const dialog: Widget = {
      role: 'dialog',
      y: 400,
      height: 200,
      children: [label('Sure?', { y: 420 }), button('Yes', { y: 500 })],
    };
    const device = appOf([label('Code 4711', { y: 60 }), button('Send', { y: 200 })], [dialog]);
    const flow =
      '# Step 1: See 4711\n- assertVisible: Code.*\n- back\n- tapOn: Send\n- assertVisible: Sure.\n- tapOn: No';
    const { report } = await device.run(flow, { ...PICTURES, env: { OTP: '4711' } });
    expect(device.blanked.map((boxes) => [...new Set(boxes.map(({ y }) => y))])).toEqual([[60], [60], [60]]);
    expect(JSON.stringify(report.flows)).not.toContain('4711');
  });

  it("leave the dialog's own text clear", async () => {
    const text = label('Wrong code', { x: 100, y: 60, width: 200, height: 40 });
    const code = label('Code 4711', { x: 0, y: 60, width: 400, height: 40 });
    const device = appOf(
      [code, button('Send', { y: 200 })],
      [{ role: 'dialog', y: 40, height: 200, children: [text] }],
    );
    await device.run('- tapOn: Send\n- assertVisible: Wrong code', { ...PICTURES, env: { OTP: '4711' } });
    expect(device.blanked[0]?.map(({ x, width }) => [x, width])).toEqual([
      [0, 100],
      [300, 100],
    ]);
  });
});

it("keeps users' text from being a spreadsheet's formula", async () => {
  const { report } = await bill().run(
    'appId: app\nname: \'=1+1, "a";@b\'\nproperties: { testCaseId: " -2" }\n---\n- back',
  );
  expect(csvReport(report).split('\r\n')[1]).toMatch(/^"' -2","'=1\+1, ""a"";'@b","passed",/);
});
