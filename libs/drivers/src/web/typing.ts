import type { TypedKeys } from '@maestrosmith/runtime';
import { ask, orLeft } from './capture.ts';
import { isoDateOf } from './dates.ts';
import type { KeyState } from './page/keys.ts';
import type { Tab } from './profile.ts';

/** A longer text is put in at once, as each key can cost a Flutter app a frame. */
const MAX_KEYSTROKES = 100;
const MAX_SENDS = 3;

/** Sends a key once the page is ready for it, and says whether a field heard it. */
async function sendKey(tab: Tab, send: () => Promise<void>): Promise<boolean> {
  for (let sends = 0; sends < MAX_SENDS; sends++) {
    const state = await orLeft<KeyState>(ask(tab, 'awaitKey'), 'no-field');
    await send();
    if (state !== 'guarded') return state === 'field';
    if (!(await orLeft(ask(tab, 'wasHeldBack'), false))) return true;
  }
  return false;
}

/** Counts the characters in `keys` as it goes, as the last of them may close the tab. */
export async function typeText(tab: Tab, text: string, keys: TypedKeys): Promise<void> {
  // Keys would go to whichever part of a date the tap hit.
  const date = isoDateOf(text);
  if (date && (await ask(tab, 'fillDate', date))) return;
  const { keyboard } = tab.page;
  const isLong = text.length > MAX_KEYSTROKES;
  for (const part of isLong ? [text] : text) {
    const isHeard = await sendKey(tab, () => (isLong ? keyboard.insertText(part) : keyboard.type(part)));
    // A tab, a line break or a space also works a button.
    if (part.trim() !== '') keys[isHeard ? 'heard' : 'unheard'] += part.length;
  }
}

export async function pressKey(tab: Tab, key: string): Promise<void> {
  await sendKey(tab, () => tab.page.keyboard.press(key));
}

export async function eraseText(tab: Tab, count: number): Promise<void> {
  for (let left = Math.min(count, (await ask(tab, 'erasable')) ?? count); left > 0; left--)
    await pressKey(tab, 'Backspace');
}
