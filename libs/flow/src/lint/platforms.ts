import type { Finding } from '../findings.ts';
import type { Command, Flow } from '../model.ts';
import type { ListNode } from '../yaml/nodes.ts';
import type { Platform } from './settings.ts';

const STATE_KEYS = ['enabled', 'checked', 'focused', 'selected'];
const PRESSABLE = { web: ['Enter', 'Backspace'], ios: ['Enter', 'Backspace', 'Home', 'Lock'] };
const CLOSES_KEYBOARD = new Set(['launchApp', 'hideKeyboard', 'stopApp', 'killApp']);
const LEAVES_KEYBOARD = /^(?:assert|scroll|swipe|takeScreenshot|copyTextFrom|evalScript|runScript)/;

function nameOf({ name, args }: Command): string {
  return name === 'action' ? (args.text('action') ?? name) : name;
}

/** The platform that a `when` around the command asks for. */
function platformAsked({ parent }: Command): string | undefined {
  if (!parent) return undefined;
  const condition = parent.args.fields('when') ?? parent.args.fields('while');
  return condition?.text('platform')?.toLowerCase() ?? platformAsked(parent);
}

function checkCommand(command: Command, platform: string | undefined): string | undefined {
  if (platform !== 'ios' && platform !== 'web') return undefined;
  if (platform === 'ios' && nameOf(command) === 'back')
    return "back does nothing on iOS. Tap the screen's back button, or swipe from the left edge.";
  const key = command.name === 'pressKey' ? command.args.text('key') : undefined;
  if (key === undefined || PRESSABLE[platform].includes(key)) return undefined;
  const effect = platform === 'web' ? 'fails on the web' : 'does nothing on iOS';
  return `In Maestro, pressing ${key} ${effect}. Only these keys work there: ${PRESSABLE[platform].join(', ')}.`;
}

function* needlessHiding(flow: Flow, isSubflow: boolean, onAndroid: (command: Command) => boolean): Generator<Finding> {
  // The lists in which the keyboard is known to be down at this point.
  const down = new Set<ListNode | undefined>(isSubflow || flow.header?.has('onFlowStart') ? [] : [flow.body]);
  for (const command of flow.allCommands) {
    const name = nameOf(command);
    if (name === 'hideKeyboard' && down.has(command.list) && onAndroid(command)) {
      const message = 'No tap or typing has opened a keyboard. With none up, this goes back on Android. Remove it.';
      yield { rule: 'no-keyboard', at: command.nameNode, message };
    }
    if (CLOSES_KEYBOARD.has(name)) down.add(command.list);
    else if (!LEAVES_KEYBOARD.test(name) && !/wait/i.test(name)) down.delete(command.list);
  }
}

/** Commands that do something else, or nothing, on the platform where they run. */
export function* checkPlatforms(flow: Flow, given: Platform | undefined, isSubflow: boolean): Generator<Finding> {
  const general = flow.header?.has('url') ? 'web' : given;
  const platformOf = (command: Command): string | undefined => platformAsked(command) ?? general;
  for (const command of flow.allCommands) {
    const message = checkCommand(command, platformOf(command));
    if (message) yield { rule: 'wrong-platform', at: command.nameNode, message };
  }
  for (const { selector, command } of flow.selectors) {
    if (platformOf(command) !== 'web') continue;
    for (const at of STATE_KEYS.flatMap((name) => selector.get(name)?.key ?? [])) {
      const message = `Maestro does not see "${at.text}" on the web, so this never matches there. Use "css", or check visible text.`;
      yield { rule: 'wrong-platform', at, message };
    }
  }
  yield* needlessHiding(flow, isSubflow, (command) => (platformOf(command) ?? 'android') === 'android');
}
