// Opening an app only to look at it.
import type { PlainCommand } from '@maestrosmith/flow';

/** A flow has to name an app, even one that only looks at what a phone shows. */
export const ANY_APP = 'any.app';

/** On a phone, the screen that is to be inspected must outlive the launch. */
export function launchToLook(url: string | undefined): PlainCommand {
  return url === undefined ? { launchApp: { stopApp: false } } : 'launchApp';
}
