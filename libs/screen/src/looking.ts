// Opening an app only to look at it.
import { type PlainCommand, printCommands } from '@maestrosmith/flow';
import type { LiveApp, Performed } from '@maestrosmith/runtime';
import { isLoading } from './elements.ts';
import { allTextsOf, anyTextBut } from './patterns.ts';

const SPLASH_MS = 15_000;

/** A flow has to name an app, even one that only looks at what a phone shows. */
export const ANY_APP = 'any.app';

/** On a phone, the screen that is to be inspected must outlive the launch. */
export function launchToLook(url: string | undefined): PlainCommand {
  return url === undefined ? { launchApp: { stopApp: false } } : 'launchApp';
}

/** Performs the commands that open an app, and waits out a splash screen. */
export async function openToLook(app: LiveApp, commands: PlainCommand[]): Promise<Performed> {
  const opened = await app.perform(printCommands(commands).join('\n'));
  if (opened.failure || !isLoading(opened.screen)) return opened;
  const visible = { text: anyTextBut(allTextsOf(opened.screen)) };
  return app.perform(
    printCommands([{ extendedWaitUntil: { visible, timeout: SPLASH_MS, optional: true } }]).join('\n'),
  );
}
