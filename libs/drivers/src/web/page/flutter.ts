import type { Point } from '@maestrosmith/contracts';
import type { Describer, Field } from './describe.ts';

export interface FlutterAid {
  isFlutter(): boolean;
  hasTree(): boolean;
  turnSemanticsOn(): void;
}

/** Runs in the page, so it uses nothing from outside itself. Makes up for what Flutter's semantics DOM gets wrong. */
export function flutterAid({ inputOf }: Describer): FlutterAid {
  const PRESS_EVERY_MS = 50;
  const requestFrame = requestAnimationFrame.bind(window);
  const placeholders = document.getElementsByTagName('flt-semantics-placeholder');
  const semantics = document.getElementsByTagName('flt-semantics');
  let pressing: number | undefined;
  let taps = 0;

  // Flutter hides its tree with a filter, which a browser with no GPU paints in full on every frame.
  const sheet = new CSSStyleSheet();
  sheet.replaceSync('flt-semantics-host > [style*="opacity(0%)"] { filter: none !important; opacity: 0 !important }');

  /** The engine may not be listening yet when its placeholder appears. */
  function turnSemanticsOn(): void {
    if (semantics.length > 0 && !document.adoptedStyleSheets.includes(sheet)) document.adoptedStyleSheets.push(sheet);
    if (pressing !== undefined || placeholders.length === 0) return;
    const press = (): void => {
      const placeholder = placeholders[0] as HTMLElement | undefined;
      if (placeholder && semantics.length === 0) placeholder.click();
      else pressing = void window.clearInterval(pressing);
    };
    if (semantics.length === 0) pressing = window.setInterval(press, PRESS_EVERY_MS);
  }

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
    isFlutter: () =>
      '_flutter' in window ||
      document.querySelector(
        'flutter-view, flt-glass-pane, [flt-renderer], flt-semantics-placeholder, script[src*="flutter_bootstrap.js"], script[src$="main.dart.js"]',
      ) !== null,
    hasTree: () => semantics.length > 0,
    turnSemanticsOn,
  };
}
