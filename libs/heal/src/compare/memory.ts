// What a green run says of its elements, beyond their screens.
import type { FlowRecord, RecordedElement, RecordedScreen } from '@maestrosmith/contracts';
import { nameWords, toWords } from '@maestrosmith/language';
import { headOf, isSameElement, nameOf, sortOf } from './elements.ts';
import { pairOf, pairScreens } from './pairing.ts';
import { isSameScreen } from './screens.ts';

export interface RememberedEffect {
  /** The title of the screen that a tap on it opened, with nothing sent or stored. */
  opens?: string;
  /** Those of what the tap brought up, and of the element that the flow went on to. */
  words: string[];
  /** Those of all that the tap brought up. */
  outcome: string[];
}

function spaced(text: string): string {
  return ` ${toWords(text).join(' ')} `;
}

export class Memory {
  private readonly record: FlowRecord;
  private readonly typed: string[];

  constructor(record: FlowRecord) {
    this.record = record;
    this.typed = record.commands
      .flatMap(({ command, description }) => (command === 'inputText' && /"(.+)"/s.exec(description)?.[1]) || [])
      .filter((text) => /\p{L}{2}/u.test(text));
  }

  /** Whether a text shows something that the flow typed, and another does not. That is data, and no wording. */
  isTypedInto(text: string, other = ''): boolean {
    const shows = (shown: string, typed: string): boolean =>
      shown.includes(typed) || spaced(shown).includes(spaced(typed));
    return this.typed.some((typed) => shows(text, typed) && !shows(other, typed));
  }

  /** Whether a text names a control that the flow chose, and the other names one that it could have chosen instead. */
  isOtherChoice(text: string, other: string): boolean {
    const { commands, screens } = this.record;
    const [was, now] = [spaced(text), spaced(other)];
    const isSwap = (chosen: RecordedElement, rival: RecordedElement): boolean =>
      rival.role === chosen.role && was.replace(spaced(headOf(chosen)), () => spaced(headOf(rival))) === now;
    if (was === now) return false;
    return commands.some(
      ({ target, effect, screen = -1 }) =>
        effect &&
        target &&
        sortOf(target) === 'control' &&
        screens[screen]?.elements.some((rival) => isSwap(target, rival)),
    );
  }

  /** Whether an element had that name at another time, as a button has "Add" before its tap and "Save" after it. */
  isOtherState(screen: RecordedScreen, element: RecordedElement, name: string): boolean {
    return this.record.screens
      .filter(({ elements }) => elements.some((other) => nameOf(other) === name))
      .map((other) => pairScreens(screen, other))
      .some((pairing) => pairOf(pairing, element)?.red.names[0] === name && isSameScreen(pairing));
  }

  hasName(name: string): boolean {
    return (
      name !== '' && this.record.screens.some(({ elements }) => elements.some(({ names }) => names.includes(name)))
    );
  }

  effectOf(element: RecordedElement): RememberedEffect {
    const { commands, screens } = this.record;
    const at = commands.findIndex(({ target, effect }) => effect && target && isSameElement(target, element));
    const { screen = -1, after = -1, effect } = commands[at] ?? {};
    const from = screens[screen];
    const to = screens[after];
    if (!from || !to || element.role === 'field') return { words: [], outcome: [] };
    const arrived = to.elements.filter((each) => !from.elements.some((old) => isSameElement(old, each)));
    const next = commands[at + 1]?.target;
    const isOtherScreen = from.title !== to.title;
    const said = [...(isOtherScreen ? [to.title ?? ''] : arrived.map(nameOf)), next ? headOf(next) : ''];
    const isQuiet = !effect?.writes?.length && !effect?.requests?.some(({ method }) => method !== 'GET');
    return {
      opens: isOtherScreen && isQuiet ? to.title : undefined,
      words: said.flatMap(nameWords),
      outcome: arrived
        .filter((each) => sortOf(each) === 'text')
        .map(nameOf)
        .flatMap(nameWords),
    };
  }
}
