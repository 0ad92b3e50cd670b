import { ask } from './capture.ts';
import { isoDateOf } from './dates.ts';
import type { Tab } from './session.ts';

/** A longer text is put in at once, as each key can cost a Flutter app a frame. */
const MAX_KEYSTROKES = 100;

export async function typeText(tab: Tab, text: string): Promise<void> {
  // Keys would go to whichever part of a date the tap hit.
  const date = isoDateOf(text);
  if (date && (await ask(tab, 'fillDate', date))) return;
  const { keyboard } = tab.page;
  await (text.length > MAX_KEYSTROKES ? keyboard.insertText(text) : keyboard.type(text));
}

export async function eraseText(tab: Tab, count: number): Promise<void> {
  for (let left = Math.min(count, (await ask(tab, 'erasable')) ?? count); left > 0; left--)
    await tab.page.keyboard.press('Backspace');
}
