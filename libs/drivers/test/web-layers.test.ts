import { servePages } from '@maestrosmith/testing/pages';
import { describe, expect, it } from 'vitest';
import { flowRunner, noBrowser } from './run-flow.ts';

const run = flowRunner();

async function on(pages: string | Record<string, string>, steps: string[]) {
  const { url } = await servePages(pages);
  return run(url, ['launchApp', ...steps].map((step) => `- ${step}`).join('\n'));
}

const drop = (name: string) =>
  `<button style="display:block;height:40px" onclick="out.textContent = 'Hit ${name}'">Drop</button>`;

describe.skipIf(noBrowser)('what a page holds and does not show', () => {
  it('is not visible, unless it is a control that takes touches', async () => {
    const page = `<div style="opacity:0"><p>Hidden faded</p><button style="pointer-events:none">Hidden button</button></div>
      <details><summary>More</summary>Hidden folded<p>Hidden deeper</p></details><details open><summary>Less</summary>Unfolded</details>
      <p style="content-visibility:hidden;height:20px">Hidden skipped</p><p style="color:transparent">Hidden ink</p>
      <p style="color:transparent;background:red;background-clip:text">Gradient</p><p style="opacity:.3">Pale</p>
      <input type=checkbox id=box style="opacity:0"><button style="opacity:0"><b>On hover</b></button>`;
    const shown = ['More', 'Unfolded', 'Gradient', 'Pale', 'On hover', '{id: box}'].map(
      (each) => `assertVisible: ${each}`,
    );
    const { error } = await on(page, [...shown, 'extendedWaitUntil: {notVisible: Hidden.*, timeout: 100}']);
    expect(error).toBeUndefined();
  });
});

describe.skipIf(noBrowser)('a tap on a text that is in two layers', () => {
  it.each([
    ['a modal dialog', `<dialog id=d>${drop('top')}</dialog><script>d.showModal()</script>`],
    [
      'a box over a backdrop',
      `<div style="position:fixed;inset:0;background:#0008"></div><div style="position:fixed;top:300px">${drop('top')}</div>`,
    ],
    [
      'a menu with no role',
      `<div style="position:absolute;top:0;left:0;width:200px;background:#fff"><p style="height:90px;margin:0">Keep</p>${drop('top')}</div>`,
    ],
  ])('goes to %s', async (_what, layer) => {
    const { error, warnings } = await on(`${drop('page')}<p id=out></p>${layer}`, [
      'tapOn: Drop',
      'assertVisible: Hit top',
    ]);
    expect(error).toBeUndefined();
    expect(warnings).toEqual([expect.stringContaining('Maestro would take the covered one')]);
  });

  it("waits for a toast to leave the first row, and does not go to the next row's", async () => {
    const page = `${drop('first')}${drop('second')}<p id=out></p><div style="position:fixed;inset:0;pointer-events:none">
      <div id=toast style="height:55px;background:#333;pointer-events:auto"></div></div><script>setTimeout(() => toast.remove(), 1500)</script>`;
    expect((await on(page, ['tapOn: Drop', 'assertVisible: Hit first'])).error).toBeUndefined();
  });
});

describe.skipIf(noBrowser)('back in a tab that the app opened', () => {
  it('goes through its history, and then to the tab that opened it', async () => {
    const pages = {
      '/': `<button onclick="window.open('/help')">Open help</button>`,
      '/help': '<a href=/more>Read more</a>',
      '/more': '<p>The end</p>',
    };
    const there = ['tapOn: Open help', 'tapOn: Read more', 'assertVisible: The end'];
    const { error } = await on(pages, [
      ...there,
      'back',
      'assertVisible: Read more',
      'back',
      'assertVisible: Open help',
    ]);
    expect(error).toBeUndefined();
  });
});
