// Whether all that a control does is open a screen, by the last green run or by its Dart handler.
import type { FlowRecord, RecordedCommand, RecordedScreen, RecordedTarget } from '@maestrosmith/contracts';
import type { SourceScreen } from '@maestrosmith/registry';
import { withoutNumbers } from './record-of.ts';

/** A control on the screen that it is on. */
export interface Sighted {
  target: RecordedTarget;
  screen: RecordedScreen;
}

function namesOn({ elements }: RecordedScreen): string[] {
  return elements.flatMap(({ names: [name] }) => (name ? withoutNumbers(name) : []));
}

function hasSameTitle(a: RecordedScreen, b: RecordedScreen): boolean {
  return withoutNumbers(a.title ?? '') === withoutNumbers(b.title ?? '');
}

function isAnotherScreen(before: RecordedScreen, after: RecordedScreen): boolean {
  if (before.route !== after.route || (after.popup && !before.popup)) return true;
  // A title may be no more than the first text, which a tap can change on the same screen.
  const old = new Set(namesOn(before));
  const names = namesOn(after);
  const isHeading = after.elements.some(({ role }) => role === 'title');
  return (
    !hasSameTitle(before, after) && (isHeading || 2 * names.filter((name) => !old.has(name)).length > names.length)
  );
}

function onlyOpened({ screens }: FlowRecord, { screen = -1, after = -1, effect }: RecordedCommand): boolean {
  const from = screens[screen];
  const to = screens[after];
  // What a driver cannot see is not known to be absent.
  const wasQuiet = effect?.writes?.length === 0 && effect.requests?.every(({ kind }) => kind === 'asset') === true;
  return wasQuiet && from !== undefined && to !== undefined && isAnotherScreen(from, to);
}

/** `commands` are those of the record that have this tap's text. Each that was on this screen has to agree. */
export function onlyOpenedLastTime(record: FlowRecord, commands: RecordedCommand[], now: Sighted): boolean {
  const identity = (target?: RecordedTarget): string =>
    JSON.stringify([target?.role, target?.names, target?.id, target?.row]);
  const here = commands.filter(({ screen = -1 }) => {
    const then = record.screens[screen];
    return then !== undefined && hasSameTitle(then, now.screen) && then.popup === now.screen.popup;
  });
  return (
    here.length > 0 && here.every((each) => identity(each.target) === identity(now.target) && onlyOpened(record, each))
  );
}

/** The registry knows a link by its label, which another screen may give to a control that does more. */
export function onlyNavigatesInSource(sources: readonly SourceScreen[], { target, screen }: Sighted): boolean {
  const controlsCalled = (label: string): number =>
    screen.elements.filter(({ role, names }) => role !== 'text' && role !== 'title' && names.includes(label)).length;
  return sources.some(({ title, links: all }) => {
    const links = all.filter(({ inDrawer }) => (inDrawer === true) === (screen.popup === true));
    if (!links.some(({ label }) => target.names.includes(label) && controlsCalled(label) === 1)) return false;
    if (title !== undefined && !screen.popup) return title === screen.title;
    return links.length > 1 && links.every(({ label }) => controlsCalled(label) > 0);
  });
}
