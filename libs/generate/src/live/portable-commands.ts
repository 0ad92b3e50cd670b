// Claims are proved on the screen as a tester sees it. The flow has to say them so that Maestro sees them too.
import type { Screen } from '@maestrosmith/contracts';
import { commandName, type PlainCommand, type PlainMap } from '@maestrosmith/flow';
import { type Destination, matchesOf, portableAbsence, portableMatch } from '@maestrosmith/screen';

/** The key that holds a command's selector. Empty where the arguments are the selector. */
const SELECTOR_KEYS: Record<string, string | undefined> = {
  tapOn: '',
  doubleTapOn: '',
  longPressOn: '',
  assertVisible: '',
  assertNotVisible: '',
  scrollUntilVisible: 'element',
  swipe: 'from',
};

/**
 * At its default speed, Maestro's web driver moves a Flutter list by 1,200 pixels at a time, and jumps over rows. It also
 * takes a row that lies under a bar for visible.
 */
const WEB_SCROLLING: PlainMap = { speed: 80, centerElement: true, timeout: 60_000 };

export interface Reworded {
  commands: PlainCommand[];
  isPortable: boolean;
}

export function destinationOf(appId: string): Destination {
  return /^https?:\/\//.test(appId) ? 'web' : 'phone';
}

/** What a command looks for before it does anything. */
export function soughtBy(command: PlainCommand): PlainMap | undefined {
  const name = commandName(command);
  const seeks = ['tapOn', 'doubleTapOn', 'longPressOn', 'assertVisible'].includes(name);
  const args = seeks && typeof command === 'object' ? command[name] : undefined;
  return typeof args === 'object' ? { ...(args as PlainMap), point: undefined, label: undefined } : undefined;
}

/** Maestro's web driver ignores the element of a swipe, and drags only between two points. */
function sidewaysByPoints(command: PlainCommand, screen: Screen | undefined): PlainCommand[] {
  const { from, direction } = ((typeof command === 'object' && command.swipe) || {}) as PlainMap;
  const row = from && { ...(from as PlainMap), point: undefined };
  const [node] = row && screen ? matchesOf(screen, row) : [];
  if (!node || !screen || (direction !== 'LEFT' && direction !== 'RIGHT')) return [command];
  const y = Math.round((100 * (node.box.y + node.box.height / 2)) / screen.height);
  const [start, end] = (direction === 'LEFT' ? [80, 5] : [20, 95]).map((x) => `${x}%,${y}%`);
  return [{ assertVisible: row }, { swipe: { start, end } }];
}

/** `screens` are those of the case so far, the present one last. */
export function portableCommands(commands: PlainCommand[], screens: Screen[], to: Destination): Reworded {
  let isPortable = true;
  const match = (selector: PlainMap, isProof: boolean): PlainMap => {
    const worded = portableMatch(selector, screens, to, isProof);
    isPortable &&= worded.isPortable;
    return worded.selector;
  };
  const absence = (selector: PlainMap): PlainMap => {
    const worded = portableAbsence(selector, screens, to);
    isPortable &&= worded.isPortable;
    return worded.selector;
  };

  function reword(command: PlainCommand): PlainCommand {
    const name = commandName(command);
    const args = typeof command === 'string' ? undefined : (command[name] as PlainMap | string);
    if (typeof args !== 'object') return command;
    if (name === 'runFlow' && args.when) {
      const visible = match((args.when as PlainMap).visible as PlainMap, false);
      return { runFlow: { when: { visible }, commands: (args.commands as PlainCommand[]).map(reword) } };
    }
    const key = name === 'extendedWaitUntil' ? (args.visible ? 'visible' : 'notVisible') : SELECTOR_KEYS[name];
    const { label, ...own } = args;
    const selector = key === '' ? own : key && (args[key] as PlainMap | undefined);
    if (key === undefined || !selector) return command;
    const isAbsence = name === 'assertNotVisible' || key === 'notVisible';
    const worded = isAbsence ? absence(selector) : match(selector, name === 'assertVisible' || key === 'visible');
    const more = name === 'scrollUntilVisible' && to === 'web' && WEB_SCROLLING;
    return { [name]: key === '' ? { ...worded, label } : { ...args, [key]: worded, ...more } };
  }

  const spelt = to === 'web' ? commands.flatMap((command) => sidewaysByPoints(command, screens.at(-1))) : commands;
  const reworded = spelt.map(reword);
  return { commands: reworded, isPortable };
}
