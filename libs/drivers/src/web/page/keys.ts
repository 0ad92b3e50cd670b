import type { Field } from './describe.ts';
import type { Editing } from './editing.ts';
import type { FocusAid } from './focus.ts';

/** Where the next key would go. `guarded` is a Flutter field, which may stop listening while the key is on its way. */
export type KeyState = 'field' | 'guarded' | 'no-field';

export interface KeyAid {
  /** Waits until the page is ready for a key. */
  awaitKey(): Promise<KeyState>;
  /** Whether a guarded key came when no field listened. Nothing has then heard of it, so it can be sent again. */
  wasHeldBack(): boolean;
  /** How many backspaces can have an effect, if that is known. */
  erasable(): number | undefined;
  /** Gives a value to the date field that has focus, if one has. */
  fillDate(iso: string): boolean;
}

/** Runs in the page, so it uses nothing from outside itself. Keeps keys from overtaking the focus. */
export function keyAid(focus: FocusAid, editing: Editing, deferredDelays: () => number[]): KeyAid {
  /** Nobody types faster, so an app may count on having this long between two keys. */
  const KEY_GAP_MS = 100;
  /** Shorter timers are not counted as deferred work. */
  const UNCOUNTED_MS = 20;
  const startTimer = setTimeout.bind(window);
  /** The field that the last key went to. */
  let typedIn: Element | undefined;
  let isGuarding = false;

  function noteKey(event: Event): void {
    typedIn = focus.editor();
    if (isGuarding && !typedIn) {
      event.preventDefault();
      event.stopImmediatePropagation();
      return;
    }
    isGuarding = false;
    focus.noteInput();
  }
  addEventListener('keydown', noteKey, true);
  addEventListener('beforeinput', noteKey, true);
  addEventListener('pointerdown', () => (typedIn = undefined), true);

  /** The boxes of a code or a card number pass the focus on when they are full, and some take their time. */
  async function awaitHandOver(field: Field): Promise<void> {
    const { width, height } = field.getBoundingClientRect();
    const isBox = width < 2 * height || (field.maxLength > 0 && field.value.length >= field.maxLength);
    const delays = deferredDelays().filter((delay) => isBox || delay <= KEY_GAP_MS);
    if (!isBox && field.value.length > 1 && delays.length === 0) return;
    // Timers fire in order, so this one follows the page's however busy it is.
    await new Promise((resolve) => startTimer(resolve, Math.max(isBox ? UNCOUNTED_MS : 0, ...delays)));
    if (focus.editor() === field) await focus.turn();
  }

  return {
    async awaitKey() {
      const field = typedIn;
      typedIn = undefined;
      const mayPassOn = field?.matches('input') && (focus.editor() ?? field) === field;
      if (mayPassOn) await awaitHandOver(field as Field);
      await focus.restore();
      const editor = focus.editor();
      isGuarding = editing.needsConnection(editor ?? null);
      return isGuarding ? 'guarded' : editor ? 'field' : 'no-field';
    },
    wasHeldBack() {
      const wasHeldBack = isGuarding;
      isGuarding = false;
      return wasHeldBack;
    },
    fillDate(iso) {
      const field = document.activeElement;
      if (!field?.matches('input[type=date]:read-write')) return false;
      // React hears only of a value that goes past its own setter.
      Reflect.set(HTMLInputElement.prototype, 'value', iso, field);
      for (const type of ['input', 'change']) field.dispatchEvent(new Event(type, { bubbles: true }));
      return true;
    },
    erasable() {
      if (!document.activeElement?.matches('input, textarea')) return undefined;
      // A code's boxes hand a backspace on to each other, and the value of one without focus may be behind.
      return [...document.querySelectorAll<Field>('input, textarea')].reduce(
        (sum, { value }) => sum + Math.max(1, value.length) + 1,
        0,
      );
    },
  };
}
