import { htmlReport, junitReport } from '@maestrosmith/runtime';
import { servePages } from '@maestrosmith/testing/pages';
import { describe, expect, it } from 'vitest';
import { flowRunner, noBrowser } from './run-flow.ts';

const run = flowRunner();
const button = (script: string) => `<button onclick="${script}">Go</button><p id=out>Before</p>`;
const briefly = (key: string, text: string) => `extendedWaitUntil: {${key}: "${text}", timeout: 200}`;

async function on(pages: string | Record<string, string>, steps: string[], request = {}) {
  const { url } = await servePages(pages);
  return run(url, ['launchApp', ...steps].map((step) => `- ${step}`).join('\n'), request);
}

describe.skipIf(noBrowser)("the browser's own dialogs", () => {
  const ALERT = button("alert('Error: no stock'); out.textContent = 'After'");
  const CONFIRM = button("out.textContent = confirm('Empty the basket?') ? 'Emptied' : 'Kept'");

  it('counts an alert as showing, while the page goes on', async () => {
    const { failure, incidents } = await on(ALERT, [
      'tapOn: Go',
      'assertVisible: After',
      briefly('notVisible', 'Error.*'),
    ]);
    expect(failure).toMatchObject({ kind: 'still_visible', at: { step: 4 } });
    expect(incidents).toMatchObject([{ kind: 'alert', step: 2, text: 'Error: no stock' }]);
  });

  it.each(['OK', 'After'])("takes an alert away at a tap on %s, and does not tap the page's OK", async (text) => {
    const page = `${ALERT}<button onclick="out.textContent = 'Wrong'">OK</button>`;
    const steps = [
      'tapOn: Go',
      'assertVisible: Error.*',
      `tapOn: ${text}`,
      'assertNotVisible: Error.*',
      'assertVisible: After',
    ];
    expect((await on(page, steps)).error).toBeUndefined();
  });

  it.each([
    ['tapOn: OK', 'Emptied', 'accepted'],
    ['pressKey: Enter', 'Emptied', 'accepted'],
    ['tapOn: Cancel', 'Kept', 'cancelled'],
    ['back', 'Kept', 'cancelled'],
    ['takeScreenshot: shot', 'Kept', 'unanswered'],
    ['assertNotVisible: Emptied', 'Kept', 'unanswered'],
  ])('after a confirm, "%s" gives %s', async (step, outcome, answer) => {
    const steps = ['tapOn: Go', 'assertVisible: Empty the basket.', step, `assertVisible: ${outcome}`];
    const { error, incidents } = await on(CONFIRM, steps);
    expect(error).toBeUndefined();
    expect(incidents).toMatchObject([{ kind: 'confirm', step: 2, text: 'Empty the basket?', answer }]);
  });

  it('does not take the page behind a confirm for gone, and names the confirm in the failure', async () => {
    const { error } = await on(CONFIRM, ['tapOn: Go', briefly('notVisible', 'Go')]);
    expect(error).toMatch(/confirm dialog asked "Empty the basket\?".*tapOn: OK/);
  });

  it('types into a prompt, also one that holds up the load', async () => {
    const page = "<p id=out></p><script>out.textContent = 'Hello ' + prompt('Your name?', 'guest')</script>";
    const steps = ['inputText: Adam', 'eraseText: 1', 'hideKeyboard', 'tapOn: OK', 'assertVisible: Hello Ada'];
    expect((await on(page, steps)).error).toBeUndefined();
  });

  it('says that a file picker opened, and not that the tap did nothing', async () => {
    const { error, events } = await on(`${button('file.click()')}<input id=file type=file hidden>`, [
      'tapOn: Go',
      briefly('visible', 'Sent'),
    ]);
    expect(error).toMatch(/visible\. A file picker opened/);
    expect(events('retry_withheld')).toEqual([]);
  });

  it('leaves a page that asks to stay, and reports it', async () => {
    const pages = { '/': '<body onbeforeunload="return true"><a href=/next>Go</a>', '/next': '<p>Next</p>' };
    const { error, incidents } = await on(pages, ['tapOn: Go', 'assertVisible: Next']);
    expect({ error, incidents }).toMatchObject({ error: undefined, incidents: [{ kind: 'beforeunload' }] });
  });
});

describe.skipIf(noBrowser)("an app's uncaught exception", () => {
  it('is in every report of a flow that passes, with no secret, even from its last tap', async () => {
    const page = button("setTimeout(() => { throw new RangeError('Bad key k-77123') }, 100)");
    const { events: _, files: __, ...flow } = await on(page, ['tapOn: Go'], { env: { API_KEY: 'k-77123' } });
    expect(flow).toMatchObject({
      status: 'passed',
      incidents: [{ kind: 'exception', step: 2, text: 'RangeError: Bad key •••' }],
    });
    const report = { ...flow, status: 'passed' as const, device: 'web', flows: [flow], events: [] };
    for (const text of [JSON.stringify(report), junitReport(report), htmlReport(report, () => undefined)]) {
      expect(text).toContain('RangeError: Bad key •••');
      expect(text).not.toContain('77123');
    }
  });

  it('shows that a tap landed, which is then not sent again', async () => {
    const page = '<button onclick="nope()">Open settings</button>';
    const { error, events } = await on(page, ['tapOn: Open settings', briefly('visible', 'Settings')]);
    expect(error).toContain('nope is not defined');
    expect(events('no_change_retry')).toEqual([]);
  });

  it('has its message when Dart threw it, and when Flutter caught and printed it', async () => {
    const page = `${button('fail()')}<script>function fail() {
      console.warn('Slow font');
      for (const line of ['Bad state: no rows', 'at a.b (http://app/main.dart.js:1:2)']) console.log(line);
      const error = Object.assign(new Error(), { dartException: {}, name: '' });
      throw Object.defineProperty(error, 'message', { get: () => 'Bad state: no basket' });
    }</script>`;
    const { incidents } = await on(page, ['tapOn: Go']);
    expect(incidents?.map(({ text }) => text)).toEqual(['Bad state: no rows', 'Bad state: no basket']);
  });
});
