import type { Point } from '@maestrosmith/contracts';
import type { Describer, Field } from './describe.ts';
import type { Editing } from './editing.ts';

export interface FocusAid {
  /** The element that a key would be typed into, if the app would hear of it. */
  editor(): Element | undefined;
  /** Says that a key has reached the page, after which the focus is where the app puts it. */
  noteInput(): void;
  /** Resolves once the focus that the last tap gave has reached its field. */
  afterTap(): Promise<void>;
  /** Gives the focus back to a Flutter field that would still have it on a phone. */
  restore(): Promise<void>;
  /** Gives each Flutter field focus for a moment, and gives the texts of those that took it. */
  read(inputs: Field[]): Promise<Map<Field, string>>;
  /** Resolves once the page has run its due timers, drawn a frame, and run the timers that this started. */
  turn(): Promise<void>;
}

/**
 * Runs in the page, so it uses nothing from outside itself. Looks after the focus of Flutter's fields.
 *
 * The engine lets go of an input at once, moves the browser's focus off it in a timer, and connects to the next in a
 * frame. A busy browser runs those in any order, so each step here queues behind all of them, and then looks again.
 */
export function focusAid({ inputOf }: Describer, editing: Editing): FocusAid {
  /** A page that is not on show gets no frames. */
  const MAX_FRAME_MS = 5000;
  /** One each to take the framework's focus away, to give it, and to connect, and as many to spare. */
  const MAX_TURNS = 6;
  const requestFrame = requestAnimationFrame.bind(window);
  const startTimer = setTimeout.bind(window);
  const semantics = document.getElementsByTagName('flt-semantics');
  /** The field that should have focus, until the next input. */
  let wanted: Field | undefined;
  let editorBeforeTap: Element | undefined;
  let tapping: Promise<void> | undefined;
  let lastConnected: Field | undefined;
  let connections = 0;
  let isUnsettled = false;

  const afterTimers = (): Promise<void> => new Promise((resolve) => startTimer(resolve));

  async function turn(): Promise<void> {
    await afterTimers();
    await new Promise((resolve) => {
      requestFrame(resolve);
      startTimer(resolve, MAX_FRAME_MS);
    });
    await afterTimers();
  }

  function editor(): Element | undefined {
    let active = document.activeElement;
    while (active?.shadowRoot?.activeElement) active = active.shadowRoot.activeElement;
    if (editing.needsConnection(active)) return editing.isConnected(active) ? active : undefined;
    // What a frame or a closed shadow root does with a key cannot be seen from here.
    const takesText = active?.matches('input, textarea, select, iframe, :read-write, [role=textbox], [role=combobox]');
    const isComponent = active?.localName.includes('-') && !active.closest('flutter-view, flt-glass-pane');
    return takesText || isComponent ? (active ?? undefined) : undefined;
  }

  function canTakeFocus(input: Field): boolean {
    const popup = document.querySelector('[role=alertdialog], [role=dialog], [role=menu]');
    return input.isConnected && !input.disabled && popup?.contains(input) !== false;
  }

  /** With `insists`, an input that has the browser's focus and no connection loses it first, as only a change is heard. */
  async function connect(input: Field, insists: boolean): Promise<void> {
    const tap = tapping;
    for (let turns = 0, idle = 0; turns < MAX_TURNS && !editor() && canTakeFocus(input) && tap === tapping; turns++) {
      if (document.activeElement !== input) input.focus({ preventScroll: true });
      else if (++idle === 2) {
        if (!insists) return;
        input.blur();
      }
      await turn();
    }
  }

  /** Focus that does not come from a touch on the painted field selects all, and typing would replace the text. */
  async function connectAtEnd(input: Field, insists: boolean): Promise<void> {
    await connect(input, insists);
    const { length } = input.value;
    if (editor() === input && length > 0 && input.selectionStart === 0 && input.selectionEnd === length)
      input.setSelectionRange(length, length);
  }

  function fieldAt({ x, y }: Point): Field | undefined {
    const inputs = [...semantics].flatMap((node) => inputOf(node) ?? []);
    return inputs.findLast((input) => {
      const box = input.parentElement?.getBoundingClientRect();
      return input.type !== 'range' && box && x >= box.left && x < box.right && y >= box.top && y < box.bottom;
    });
  }

  /**
   * A field's box can be far bigger than what is painted, and a touch beside the paint takes its focus away. So does
   * one on a button inside it, which on a phone it does not.
   */
  function noteTap({ clientX: x, clientY: y, target, detail }: MouseEvent): void {
    const input = detail < 2 ? fieldAt({ x, y }) : undefined;
    if (!input) return;
    const control = (target as Element).closest('[flt-tappable]');
    const isOnField = !control || control.contains(input);
    if (isOnField || editorBeforeTap === input) wanted = input;
    if (isOnField) tapping = turn().then(() => (wanted === input ? connectAtEnd(input, false) : undefined));
  }

  /** A field that is connected again before the engine's timer has moved the focus off it loses that connection too. */
  async function watchRelease(input: Field): Promise<void> {
    const before = connections;
    isUnsettled = true;
    // The engine starts its timer once this has returned.
    await Promise.resolve();
    await afterTimers();
    if (connections > before && lastConnected === input && !editing.isConnected(input)) wanted = input;
  }

  async function settled(): Promise<void> {
    await tapping;
    for (let turns = 0; isUnsettled && turns < MAX_TURNS; turns++) {
      isUnsettled = false;
      await turn();
    }
  }

  async function restore(): Promise<void> {
    await settled();
    const input = editing.needsConnection(document.activeElement) ? document.activeElement : wanted;
    if (input && !editor()) await connectAtEnd(input, true);
  }

  async function moveTo(input: Field): Promise<boolean> {
    if (!canTakeFocus(input)) return false;
    input.focus({ preventScroll: true });
    await turn();
    await connect(input, true);
    return editor() === input;
  }

  async function read(inputs: Field[]): Promise<Map<Field, string>> {
    await settled();
    const texts = new Map<Field, string>();
    const earlier = document.activeElement as HTMLElement | null;
    const edited = editor() as Field | undefined;
    const [start, end] = [edited?.selectionStart, edited?.selectionEnd];
    for (const input of inputs) if (await moveTo(input)) texts.set(input, input.value);
    if (document.activeElement === earlier) return texts;
    if (edited) {
      if ((await moveTo(edited)) && typeof start === 'number') edited.setSelectionRange(start, end ?? start);
    } else if (earlier?.matches('flt-semantics-host [tabindex]')) earlier.focus({ preventScroll: true });
    else (document.activeElement as HTMLElement | null)?.blur();
    await turn();
    return texts;
  }

  editing.onConnection((input, isConnected) => {
    if (!isConnected) return void watchRelease(input);
    lastConnected = input;
    connections++;
  });
  function noteInput(): void {
    wanted = tapping = undefined;
    editorBeforeTap = editor();
  }
  addEventListener('pointerdown', noteInput, true);
  addEventListener('mouseup', noteTap, true);

  return { editor, noteInput, afterTap: async () => tapping, restore, read, turn };
}
