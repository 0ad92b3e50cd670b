import { servePages } from '@maestrosmith/testing/pages';
import { describe, expect, it } from 'vitest';
import { flowRunner, noBrowser } from './run-flow.ts';

const run = flowRunner();
async function on(page: string, steps: string[]) {
  const { url } = await servePages(`${page}<p id=out></p>`);
  return run(url, steps.map((step) => `- ${step}`).join('\n'));
}
const shows = (text: string): string => `extendedWaitUntil: {visible: "${text}", timeout: 5000}`;

/** A field that, like Flutter's, tells the app of keys only while a Dart function listens to it. */
const flutterField = (script: string): string => `<flt-semantics-host><flt-semantics style="display:block">
  <input id=f aria-label=Task data-semantics-role=text-field></flt-semantics></flt-semantics-host><script>
  const dart = (handler) => Object.assign(handler, { $dart: true });
  let text = '';
  const hear = dart(() => (out.textContent = 'Got ' + (text = f.value)));
  const connect = () => { f.value = text; f.addEventListener('input', hear); };
  const release = () => f.removeEventListener('input', hear);
  f.addEventListener('focus', dart(() => requestAnimationFrame(connect)));
  ${script}</script>`;

describe.skipIf(noBrowser)('typing', () => {
  it.each([
    ['a limit', 'maxlength=1', ''],
    ['no limit', 'style="width:30px"', 'target.value = target.value.slice(-1);'],
  ])('puts a code into boxes with %s that pass the focus on late', async (_what, attributes, trim) => {
    const page = `<div id=code>${`<input ${attributes}>`.repeat(6)}</div><script>code.firstChild.id = 'first';
      code.oninput = ({ target }) => { ${trim} setTimeout(() => target.nextSibling?.focus(), 30);
        out.textContent = 'Code ' + [...code.children].map(({ value }) => value).join('-'); }</script>`;
    const { error } = await on(page, ['tapOn: {id: first}', 'inputText: "481516"', shows('Code 4-8-1-5-1-6')]);
    expect(error).toBeUndefined();
  });

  it('fails where a field lets go of the focus halfway, whatever else changes', async () => {
    const page = `<input id=f oninput="if (value.length === 3) { blur(); out.textContent = 'Saved' }">`;
    const { failure } = await on(page, ['tapOn: {id: f}', 'inputText: Walnut', shows('Saved')]);
    expect(failure).toMatchObject({ kind: 'input', message: expect.stringContaining('3 of the typed characters') });
  });

  it('fails where the keys miss a field, though the screen changes meanwhile', async () => {
    const page = `<input><script>onkeydown = () => (out.textContent = 'Synced')</script>`;
    expect((await on(page, ['inputText: Walnut'])).failure).toMatchObject({ kind: 'input' });
  });

  it('passes where a page with no field reads the keyboard itself', async () => {
    const page = `<p>Sum</p><script>let sum = 0; onkeydown = ({ key }) => (out.textContent = 'Is ' + (sum += +key))</script>`;
    expect((await on(page, ['inputText: "45"', shows('Is 9')])).error).toBeUndefined();
  });

  it('waits for a Flutter field that stops listening between two keys', async () => {
    const page = flutterField(`f.onkeyup = ({ key }) => key === 'a' && release();`);
    expect((await on(page, ['tapOn: Task', 'inputText: Walnut', shows('Got Walnut')])).error).toBeUndefined();
  });

  it('sends a key again that came just as a Flutter field stopped listening', async () => {
    // No listener of the page comes before that of the driver, which asks what has focus.
    const page =
      flutterField(`let looks = 0; const { get } = Object.getOwnPropertyDescriptor(Document.prototype, 'activeElement');
      Object.defineProperty(document, 'activeElement', { get() {
        if (window.event?.type === 'keydown' && window.event.key === 'l' && looks++ === 0) release();
        return get.call(document);
      } });`);
    expect((await on(page, ['tapOn: Task', 'inputText: Walnut', shows('Got Walnut')])).error).toBeUndefined();
  });
});

describe.skipIf(noBrowser)('a Flutter field that tells its text only when it has focus', () => {
  const prefilled = (more = ''): string => flutterField(`text = 'Fern'; f.onblur = release; ${more}`);

  it('has that text for both kinds of assertion', async () => {
    expect((await on(prefilled(), [shows('Fern'), 'assertNotVisible: Moss'])).error).toBeUndefined();
    const { failure } = await on(prefilled(), ['extendedWaitUntil: {notVisible: Fern, timeout: 1}']);
    expect(failure).toMatchObject({ kind: 'still_visible' });
  });

  it('is not taken to be empty when it takes no focus', async () => {
    const { error } = await on(prefilled('f.disabled = true'), [
      'assertNotVisible: {id: other}',
      'assertNotVisible: Fern',
    ]);
    expect(error).toContain('It cannot be known whether "Fern" shows');
  });
});
