// What a green run says of its elements, beyond their screens.
import type { FlowRecord, RecordedElement, RecordedScreen } from '@maestrosmith/contracts';
import { nameWords, toWords, verbsOf } from '@maestrosmith/language';
import { arePeers, headOf, isSameElement, nameOf, sortOf } from './elements.ts';
import { pairOf, pairScreens } from './pairing.ts';
import { isSameScreen } from './screens.ts';

export interface Outcome {
  /** The title of the screen that a tap on it opened, with nothing sent or stored. */
  opens?: string;
  /** Those of what the tap brought up, and of the element that the flow went on to. */
  words: string[];
  /** The names of all that the tap brought up. */
  shows: string[];
}

/** More words are a sentence. */
const MAX_WORDS_OF_A_NAME = 4;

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

  /** The controls whose taps led to a screen. */
  waysTo({ title }: RecordedScreen): RecordedElement[] {
    const { commands, screens } = this.record;
    return commands.flatMap(({ target, effect, screen = -1, after = -1 }) =>
      effect && target && screens[after]?.title === title && screens[screen]?.title !== title ? target : [],
    );
  }

  /** Whether a name was that of an element of some sort, on any screen, other than these. */
  isTaken(name: string, own: RecordedElement[], isOfSort: (element: RecordedElement) => boolean): boolean {
    const isOther = (element: RecordedElement): boolean =>
      isOfSort(element) && !own.some((each) => headOf(each) === headOf(element));
    const isNamedSo = (element: RecordedElement): boolean =>
      /\p{L}/u.test(name) ? spaced(headOf(element)) === spaced(name) : headOf(element) === name;
    return this.record.screens.some(({ elements }) => elements.some((each) => isOther(each) && isNamedSo(each)));
  }

  /** Whether two words tell apart two elements that stand side by side, as "meal" and "exercise" do in a menu. */
  areRivals(word: string, other: string): boolean {
    const naming = ({ elements }: RecordedScreen, one: string, not: string): RecordedElement[] =>
      elements.filter((element) => {
        const words = nameWords(headOf(element));
        return words.length <= MAX_WORDS_OF_A_NAME && words.includes(one) && !words.includes(not);
      });
    const areSiblings = (a: RecordedElement, b: RecordedElement): boolean =>
      arePeers(a, b) || (a.role === b.role && a.role !== 'text' && a.box.x === b.box.x);
    return this.record.screens.some((screen) =>
      naming(screen, word, other).some((a) => naming(screen, other, word).some((b) => areSiblings(a, b))),
    );
  }

  wasPressed(element: RecordedElement): boolean {
    return this.record.commands.some(({ effect, target }) => effect && target && isSameElement(target, element));
  }

  isThereFromTheStart(element: RecordedElement): boolean {
    const { commands, screens } = this.record;
    const first = screens[commands.find(({ target }) => target)?.screen ?? -1];
    return first?.elements.some((other) => isSameElement(other, element)) === true;
  }

  /** A navigation bar is on other screens too. */
  isOnlyOn({ title, popup }: RecordedScreen, element: RecordedElement): boolean {
    return this.record.screens.every(
      (screen) =>
        screen.title === title ||
        screen.popup !== popup ||
        !screen.elements.some((each) => isSameElement(each, element)),
    );
  }

  /** A dropdown may be a plain button. */
  opensChoices(element: RecordedElement): boolean {
    const { commands, screens } = this.record;
    return commands.some(({ target, effect, after = -1 }, at) => {
      const next = commands.slice(at + 1).find((later) => later.effect)?.target;
      const menu = screens[after];
      return effect && target && isSameElement(target, element) && menu?.popup && next && this.isChoice(menu, next);
    });
  }

  /** Whether a control is named after data: an option, a row of a list, or a dropdown that shows its option. */
  isChoice(screen: RecordedScreen, element: RecordedElement): boolean {
    const head = headOf(element);
    if (element.role === 'tab' || !/\p{L}{2}/u.test(head) || verbsOf(head).length > 0) return false;
    const peersOn = ({ elements }: RecordedScreen, own: RecordedElement): RecordedElement[] =>
      elements.filter((other) => nameOf(other) !== '' && nameOf(other) !== nameOf(own) && arePeers(other, own));
    const peers = peersOn(screen, element);
    if (element.role === 'toggle') return peers.length > 0;
    const isOption = (menu: RecordedScreen): boolean =>
      menu.popup === true &&
      menu.elements.some((own) => headOf(own) === head && peersOn(menu, own).some(({ box }) => box.x === own.box.x)) &&
      !this.leadsAway(menu);
    if ([screen, ...this.record.screens].some(isOption)) return true;
    // What a row opens is called after it. A row that opens nothing may be anything.
    const { opens, shows } = this.outcomeOf(element);
    const isRow = !screen.popup && peers.some(({ box }) => box.x === element.box.x) && peers.length > 1;
    const isKey = element.box.width < screen.width / 3;
    return isRow && !isKey && (shows.some((name) => spaced(name).includes(spaced(head))) || opens === undefined);
  }

  /** Whether a text has the name of an option or a row that the flow pressed. */
  repeatsAChoice(text: string): boolean {
    const { commands, screens } = this.record;
    return commands.some(({ target, effect, screen = -1 }) => {
      const on = screens[screen];
      const isRepeated = target && sortOf(target) === 'control' && spaced(text).includes(spaced(headOf(target)));
      return effect && on && isRepeated && this.isChoice(on, target);
    });
  }

  /** A drawer leads to another screen, where a dropdown's menu comes back to its own. */
  private leadsAway(menu: RecordedScreen): boolean {
    const { commands, screens } = this.record;
    const isOn = (screen: RecordedScreen | undefined, target: RecordedElement): boolean =>
      screen?.popup === true && menu.elements.some((element) => isSameElement(element, target));
    return commands.some(({ target, effect, screen = -1, after = -1 }, at) => {
      if (!effect || !target || !isOn(screens[screen], target)) return false;
      const opener = commands.slice(0, at).findLast((earlier) => earlier.effect);
      return screens[opener?.screen ?? -1]?.title !== screens[after]?.title;
    });
  }

  outcomeOf(element: RecordedElement): Outcome {
    const { commands, screens } = this.record;
    const at = commands.findIndex(({ target, effect }) => effect && target && isSameElement(target, element));
    const { screen = -1, after = -1, effect } = commands[at] ?? {};
    const from = screens[screen];
    const to = screens[after];
    if (!from || !to || element.role === 'field') return { words: [], shows: [] };
    const arrived = to.elements.filter((each) => !from.elements.some((old) => isSameElement(old, each)));
    const next = commands[at + 1]?.target;
    const isOtherScreen = from.title !== to.title || from.popup !== to.popup;
    const said = [...(isOtherScreen ? [to.title ?? ''] : arrived.map(nameOf)), next ? headOf(next) : ''];
    const isQuiet = !effect?.writes?.length && !effect?.requests?.some(({ method }) => method !== 'GET');
    return {
      opens: isOtherScreen && isQuiet ? (to.title ?? '') : undefined,
      words: said.flatMap(nameWords),
      shows: arrived.map(nameOf),
    };
  }
}
