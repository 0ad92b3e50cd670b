import { servePages } from '@maestrosmith/testing/pages';
import { describe, expect, it } from 'vitest';
import { flowRunner, noBrowser } from './run-flow.ts';

const run = flowRunner();
async function on(page: string, body: string) {
  const { url, hits } = await servePages(`${page}<p id=out></p>`);
  return { ...(await run(url, body)), hits };
}
const shows = (text: string) => `- extendedWaitUntil: {visible: "${text}", timeout: 5000}`;
const SAY = `onclick="out.textContent = 'Hit'"`;

describe.skipIf(noBrowser)('the widgets of plain pages', () => {
  it('picks from a drop-down list, however long, whose options show only while it is open', async () => {
    const options = Array.from({ length: 250 }, (_, at) => `<option>Land ${at}`).join('');
    const { error } = await on(
      `<select id=land onchange="out.textContent += value + ';'">${options}</select>`,
      `- assertNotVisible: Land 7\n- tapOn: {id: land}\n${shows('Land 7')}\n- tapOn: Land 240\n- assertNotVisible: Land 7
- tapOn: Land 240\n- tapOn: Land 3\n${shows('Land 240;Land 3;')}`,
    );
    expect(error).toBeUndefined();
  });

  it('picks from a list box', async () => {
    const page = `<select size=3 onchange="out.textContent = 'Got ' + value"><option>Red<option>Blue</select>`;
    expect((await on(page, `${shows('Blue')}\n- tapOn: Blue\n${shows('Got Blue')}`)).error).toBeUndefined();
  });

  it('matches a text with the spaces that Maestro leaves on it', async () => {
    const { error } = await on(
      '<p>Total: <b>5</b> items</p><p>Sum: <b>6</b></p>',
      `${shows('Sum: .*')}\n${shows('Sum:')}`,
    );
    expect(error).toBeUndefined();
  });

  it.each([
    [
      'a link that is stretched over its card',
      `<style>a::after{content:'';position:absolute;inset:0}</style>
      <div style="position:relative;width:200px"><h3>Target</h3><a href=# ${SAY}>More</a></div>`,
    ],
    [
      'an unseen input over its placeholder',
      `<div style="position:relative;width:200px"><div>Target</div>
      <input style="position:absolute;inset:0;opacity:0" ${SAY}></div>`,
    ],
    [
      'a link that wraps',
      `<p style="width:300px;font:16px/3 monospace">Some words come before <a id=Target href=# ${SAY}>this link</a> here</p>`,
    ],
  ])('taps through %s', async (_what, page) => {
    const selector = page.includes('id=Target') ? 'id: Target' : 'text: Target';
    expect((await on(page, `- tapOn: {${selector}, optional: true}\n${shows('Hit')}`)).error).toBeUndefined();
  });

  it('moves the pointer off a menu that it holds open over the target', async () => {
    const page = `<style>nav div{display:none;position:absolute;width:300px;height:200px;background:#eee} nav:hover div{display:block}</style>
      <nav><button onclick="this.textContent = 'Chosen'">Shop</button><div>Menu</div></nav><button ${SAY}>Target</button>`;
    const { error } = await on(page, `- tapOn: Shop\n- tapOn: {text: Target, optional: true}\n${shows('Hit')}`);
    expect(error).toBeUndefined();
  });

  it('does not shut a menu that opened by its style alone', async () => {
    const page = `<style>ul{opacity:0} .open ul{opacity:1}</style>
      <nav id=bar><button onclick="bar.classList.toggle('open')">Menu</button>
      <ul><li onclick="out.textContent = 'Menu is ' + bar.className">Orders</ul></nav>`;
    const { error, events } = await on(page, `- tapOn: Menu\n- tapOn: Orders\n${shows('Menu is open')}`);
    expect([error, events('no_change_retry')]).toEqual([undefined, []]);
  });

  it.each([
    ['grows', '<style>button:hover{scale:1.2}</style>', ''],
    [
      'shows a tooltip',
      '<style>i{display:none;position:absolute} button:hover+i{display:block}</style>',
      '<i role=tooltip>Tip</i>',
    ],
  ])('mends a swallowed tap on a control that %s under the pointer', async (_what, style, after) => {
    const page = `${style}<script>let taps = 0</script><button onclick="if (++taps > 1) out.textContent = 'Hit'">View details</button>${after}`;
    expect((await on(page, `- tapOn: View details\n${shows('Hit')}`)).error).toBeUndefined();
  });

  it.each([
    ['a time', '<input id=f type=time style="width:40px">', '0130P'],
    [
      'a field that makes chips',
      `<input id=f oninput="if (value.endsWith(',')) { out.textContent = value.slice(0, -1); value = '' }">`,
      'urgent,',
    ],
    ['a field that drops a leading zero', `<input id=f oninput="value = value.replace(/^0/, '')">`, '07700900'],
    [
      'the boxes of a code',
      `<div oninput="event.target.nextSibling?.focus()"><input id=f maxlength=1><input maxlength=1><input maxlength=1></div>`,
      '123',
    ],
  ])('types into %s', async (_what, page, text) => {
    expect((await on(page, `- tapOn: {id: f}\n- inputText: "${text}"`)).error).toBeUndefined();
  });

  it('mends a swallowed tap that left only a ripple', async () => {
    const page = `<script>let taps = 0</script><button style="position:relative" onclick="if (++taps > 1) out.textContent = 'Hit'"
      onmousedown="this.appendChild(document.createElement('span')).style.cssText = 'position:absolute;inset:0'">View details</button>`;
    expect((await on(page, `- tapOn: View details\n${shows('Hit')}`)).error).toBeUndefined();
  });

  it('types into an input that is kept out of sight', async () => {
    const page = `<p onclick="f.focus()">Code</p>
      <input id=f style="position:fixed;left:-999px" oninput="if (value === '1234') out.textContent = 'Hit'">`;
    expect(
      (await on(page, `- tapOn: Code\n- inputText: "12"\n- inputText: "34"\n${shows('Hit')}`)).error,
    ).toBeUndefined();
  });

  it.each(['2020-03-14', '3/14/2020', '14-03-2020', '20200314'])('fills a date field from %s', async (text) => {
    const page = '<input id=f type=date onchange="out.textContent = `On ${value}`">';
    expect(
      (await on(page, `- tapOn: {id: f}\n- inputText: "${text}"\n${shows('On 2020-03-14')}`)).error,
    ).toBeUndefined();
  });

  it('finds a radio button by its value, as Maestro does', async () => {
    expect((await on('<input type=radio value=red>', shows('red'))).error).toBeUndefined();
  });
});
