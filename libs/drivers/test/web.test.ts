import { servePages } from '@maestrosmith/testing/pages';
import { freePort } from '@maestrosmith/testing/processes';
import { describe, expect, it } from 'vitest';
import { flowRunner, noBrowser } from './run-flow.ts';

const run = flowRunner();
async function on(pages: string | Record<string, string>, body: string, request = {}) {
  const { url, hits } = await servePages(pages);
  return { ...(await run(url, body, request)), hits };
}
const soon = (selector: string) => `- extendedWaitUntil: {visible: ${selector}, timeout: 500}`;

describe.skipIf(noBrowser)('in a browser', () => {
  const swallowing = (text: string) =>
    `<button onclick="if (++taps > 1) out.textContent = 'Opened after ' + taps">${text}</button><p id=out></p><script>let taps = 0</script>`;

  it.each([
    ['nothing', ''],
    [
      'a clock that is rebuilt',
      '<div id=c></div><script>setInterval(() => c.innerHTML = `<b>${Date.now()}</b>`, 100)</script>',
    ],
    [
      'a spinner',
      '<style>@keyframes s{to{rotate:360deg}}</style><p class=spinner style="width:40px;height:40px;animation:s 1s infinite">',
    ],
    ['polling', "<script>setInterval(() => hit('poll'), 300)</script>"],
  ])('mends a swallowed tap, beside %s', async (_what, extra) => {
    const { error, events } = await on(
      swallowing('Open settings') + extra,
      '- launchApp\n- tapOn: Open settings\n- assertVisible: Opened after 2',
    );
    expect([error, events('no_change_retry').length]).toEqual([undefined, 1]);
  });

  it.each([
    ['a payment', '<button onclick="slow()">Pay now</button>', 'Pay now', 'unsafe-control'],
    [
      "a form's button",
      '<form onsubmit="slow(); return false"><button>View quote</button></form>',
      'View quote',
      'unsafe-control',
    ],
    [
      'a control that starts a request',
      `<button onclick="hit('x'); slow()">View details</button>`,
      'View details',
      'app-activity',
    ],
  ])('taps %s once, however slow it is', async (_what, control, text, reason) => {
    const page = `${control}<p id=out></p><script>let n = 0; const slow = () => { n++; setTimeout(() => out.textContent = 'Done ' + n, 3000) }</script>`;
    const { error, events } = await on(page, `- tapOn: ${text}\n- assertVisible: Done 1`);
    expect([error, events('retry_withheld')]).toMatchObject([undefined, [{ reason }]]);
  });

  it('waits for a target that slides in, is covered and is disabled', async () => {
    const page = `<button id=b disabled style="position:relative;left:600px;transition:left .8s" onclick="this.textContent = 'At ' + offsetLeft">Go</button>
      <div id=veil style="position:fixed;inset:0"></div>
      <script>setTimeout(() => veil.remove(), 300); setTimeout(() => { b.disabled = false; b.style.left = 0 }, 600)</script>`;
    expect((await on(page, '- launchApp\n- tapOn: Go\n- assertVisible: At 8')).error).toBeUndefined();
  });

  it('sees labels, states, frames and shadow roots, and says where Maestro would not', async () => {
    const pages = {
      '/': `<h1>Save</h1><button onclick="this.textContent = 'Saved'"><span>Save</span></button><button aria-label=Close>x</button>
        <input type=checkbox id=news><p style="visibility:hidden">Ghost</p><p hidden>Gone</p><iframe src=/inner></iframe>
        <div id=host></div><script>host.attachShadow({mode: 'open'}).innerHTML = '<b>Shadow</b>'</script>`,
      '/inner': `<button onclick="this.textContent = 'Pressed'">\n   Inner\n  button\n</button>`,
    };
    const { error, warnings } = await on(
      pages,
      `- tapOn: Save\n- assertVisible: Saved\n- assertVisible: Close\n- assertVisible: Shadow
- tapOn: {css: "input[type=checkbox]"}\n- assertVisible: {id: news, checked: true}\n- assertNotVisible: Ghost|Gone
- tapOn: Inner button\n- assertVisible: Pressed`,
    );
    expect(error).toBeUndefined();
    expect(warnings.join('\n')).toMatch(/matches 2 elements[^]*aria-label[^]*Shadow[^]*"checked"/);
  });

  it('scrolls a page and a side list, and does not see what a list cuts off', async () => {
    const rows = (name: string) =>
      Array.from({ length: 80 }, (_, at) => `<p onclick="hit('${name} ${at}')">${name} ${at}</p>`).join('');
    const page = `<div style="position:fixed;right:0;top:0;width:200px;height:200px;overflow:auto">${rows('Side')}</div>${rows('Row')}`;
    const { error, hits } = await on(
      page,
      `- assertNotVisible: Side 10\n- scrollUntilVisible: {element: Row 60}\n- tapOn: Row 60
- scrollUntilVisible: {element: Side 40}\n- tapOn: Side 40\n- scrollUntilVisible: {element: Row 0, direction: UP}\n- scroll\n- assertNotVisible: Row 0`,
    );
    expect([error, hits]).toEqual([undefined, ['Row 60', 'Side 40']]);
  });

  it.each([
    ['<input id=f oninput="value = value.toUpperCase().replace(/(\\w{4})(?=\\w)/, \'$1 \')">', undefined],
    ['<input id=f type=password>', undefined],
    ['<input id=f maxlength=3>', undefined],
    ['<div id=f contenteditable style="height:30px"></div>', undefined],
    ['<input id=f readonly>', 'took none'],
    ['<input id=f onkeydown="return event.key > \'b\'">', 'did not take all'],
    ['<p id=f>No field</p>', 'No field has focus'],
  ])('reads back what it types into %s', async (field, fault) => {
    const { error } = await on(field, '- tapOn: {id: f}\n- inputText: abcdéf');
    expect(error ?? 'no error').toContain(fault ?? 'no error');
  });

  it('follows links, new tabs and history, and keeps storage until it is cleared', async () => {
    const pages = {
      '/': `<a href=/two>Two</a> <a href=/three target=_blank>Three</a><p id=v></p>
        <script>v.textContent = 'Visit ' + (localStorage.n = +(localStorage.n ?? 0) + 1) + (window.mode ?? '')</script>`,
      '/two': '<p>Second</p>',
      '/three': '<button onclick="alert(1); window.close()">Shut</button>',
    };
    const { error } = await on(
      pages,
      `- launchApp\n- launchApp\n- assertVisible: Visit 2\n- tapOn: Two\n- assertVisible: Second\n- back
- tapOn: Three\n- tapOn: Shut\n- assertVisible: Three\n- launchApp: {clearState: true, arguments: {mode: x}}\n- assertVisible: Visit 1x`,
    );
    expect(error).toBeUndefined();
  });

  it('sends double taps, long presses and touch swipes', async () => {
    const page = `<p style="height:700px;touch-action:none" ondblclick="hit('double')" ontouchend="hit('touch')"
      onmousedown="t = Date.now()" onmouseup="Date.now() - t > 2500 && hit('long')">Pad</p>`;
    const { hits } = await on(
      page,
      '- doubleTapOn: Pad\n- longPressOn: Pad\n- swipe: {direction: LEFT}\n- assertVisible: Pad',
    );
    expect(hits).toEqual(['double', 'long', 'touch']);
  });

  it("keeps the app's errors with a failure, and no secret", async () => {
    const page = `<input id=f><button onclick="console.error('Bad key ' + f.value); fetch('/gone'); nope()">Check</button>`;
    const { failure, files } = await on(
      page,
      `- tapOn: {id: f}\n- inputText: \${API_KEY}\n- tapOn: Check\n${soon('Checked')}`,
      { env: { API_KEY: 'k-77123' } },
    );
    expect(failure?.logs.map(({ text }) => text).join('\n')).toMatch(/Bad key •••[^]*nope is not defined[^]*404/);
    expect(JSON.stringify(failure) + Buffer.from(files.get('flow/failure.json')!).toString()).not.toContain('77123');
    expect(failure?.nearest[0]).toMatchObject({ text: 'Check' });
  });

  it('says so when nothing is served at the address', async () => {
    const { failure } = await run(`http://127.0.0.1:${await freePort()}/`, '- launchApp');
    expect(failure).toMatchObject({ kind: 'refused', message: expect.stringContaining('cannot be reached') });
  });
});
