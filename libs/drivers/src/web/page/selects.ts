import type { Box, Point } from '@maestrosmith/contracts';

export interface SelectAid {
  /** The options of the drop-down list that is open, each with the point of the list's own box that picks it. */
  optionsOf(select: Element): { option: HTMLOptionElement; point: Point }[];
}

/**
 * Runs in the page, so it uses nothing from outside itself. The browser draws a drop-down list outside the page, where
 * nothing can read or touch it. So the list is kept shut, and while it counts as open each option has a pixel of it.
 */
export function selectAid(): SelectAid {
  /** Clear of round corners. */
  const INSET = 4;
  let open: HTMLSelectElement | undefined;

  function dropDownOf(event: Event): HTMLSelectElement | undefined {
    const [target] = event.composedPath();
    const isNative = target instanceof HTMLSelectElement && getComputedStyle(target).appearance !== 'base-select';
    return isNative && !target.multiple && target.size <= 1 && !target.disabled ? target : undefined;
  }

  function pointOf({ x, y, width }: Box, index: number): Point {
    const perRow = Math.max(1, Math.floor(width) - 2 * INSET);
    return {
      x: Math.ceil(x) + INSET + (index % perRow),
      y: Math.max(0, Math.ceil(y)) + INSET + Math.floor(index / perRow),
    };
  }

  function optionsOf(select: Element): ReturnType<SelectAid['optionsOf']> {
    if (select !== open || !open.matches(':focus')) return [];
    const box = open.getBoundingClientRect();
    return [...open.options].flatMap((option) => (option.hidden ? [] : { option, point: pointOf(box, option.index) }));
  }

  function onPress(event: MouseEvent): void {
    const select = event.defaultPrevented ? undefined : dropDownOf(event);
    if (!select) return void (open = undefined);
    event.preventDefault();
    const picked = optionsOf(select).find(({ point }) => point.x === event.clientX && point.y === event.clientY);
    select.focus();
    open = picked ? undefined : select;
    if (!picked || picked.option.selected) return;
    picked.option.selected = true;
    for (const type of ['input', 'change']) select.dispatchEvent(new Event(type, { bubbles: true }));
  }

  addEventListener('mousedown', onPress, true);
  addEventListener('keydown', () => (open = undefined), true);
  return { optionsOf };
}
