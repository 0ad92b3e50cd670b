import type { Point } from '@maestrosmith/contracts';
import type { Describer, Field } from './describe.ts';

export interface FocusAid {
  /** How many backspaces can have an effect, if that is known. */
  erasable(): number | undefined;
  /** Gives a value to the date field that has focus, if one has. */
  fillDate(iso: string): boolean;
}

/** Runs in the page, so it uses nothing from outside itself. Looks after the field that has focus. */
export function focusAid({ inputOf }: Describer): FocusAid {
  const requestFrame = requestAnimationFrame.bind(window);
  const semantics = document.getElementsByTagName('flt-semantics');
  let taps = 0;

  function fieldAt({ x, y }: Point): Field | undefined {
    const inputs = [...semantics].flatMap((node) => inputOf(node) ?? []);
    return inputs.findLast((input) => {
      const box = input.parentElement?.getBoundingClientRect();
      return input.type !== 'range' && box && x >= box.left && x < box.right && y >= box.top && y < box.bottom;
    });
  }

  /** Focus that does not come from a touch on the painted field selects all, and typing would replace the text. */
  function focusAtEnd(input: Field): void {
    if (!input.isConnected || input.disabled) return;
    if (document.activeElement !== input) input.focus();
    const { length } = input.value;
    if (length > 0 && input.selectionStart === 0 && input.selectionEnd === length)
      input.setSelectionRange(length, length);
  }

  /**
   * A field's box can be far bigger than what is painted, and a touch beside the paint takes its focus away. And the
   * value of a field with no focus stays as it was after its clear button has emptied it.
   */
  function mendFocus({ clientX: x, clientY: y, target, detail }: MouseEvent): void {
    const tap = ++taps;
    const input = semantics.length > 0 && detail < 2 ? fieldAt({ x, y }) : undefined;
    if (!input) return;
    const control = (target as Element).closest('[flt-tappable]');
    const name = control && (control.textContent || control.closest('[aria-label]')?.getAttribute('aria-label'));
    const onField = !control || control.contains(input);
    if (!onField && !(input.value !== '' && /^(?:clear|erase|reset)\b/i.test(name ?? ''))) return;
    let framesLeft = 4;
    const afterFrame = (): void => {
      if (
        tap !== taps ||
        document.querySelector('[role=alertdialog], [role=dialog], [role=menu]')?.contains(input) === false
      )
        return;
      if (framesLeft < 3) focusAtEnd(input);
      if (--framesLeft > 0) requestFrame(afterFrame);
    };
    requestFrame(afterFrame);
  }
  addEventListener('mouseup', mendFocus, true);
  addEventListener('keydown', () => taps++, true);

  return {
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
      // A code's boxes hand a backspace on to each other.
      return [...document.querySelectorAll<HTMLInputElement>('input, textarea')].reduce(
        (sum, { value }) => sum + value.length + 1,
        0,
      );
    },
  };
}
