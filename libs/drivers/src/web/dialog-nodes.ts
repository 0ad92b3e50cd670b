import type { Point, ScreenNode } from '@maestrosmith/contracts';

/** No page can be touched here, so a touch on a dialog is never taken for one on the page under it. */
const TOUCH_POINTS = { ok: { x: -2, y: -1 }, cancel: { x: -3, y: -1 }, body: { x: -4, y: -1 } };
const WIDTH = 440;
const ROW_HEIGHT = 40;

export type DialogPart = keyof typeof TOUCH_POINTS;

export interface DialogView {
  role: 'dialog' | 'alert';
  texts: string[];
  /** The text in a prompt's field. */
  value?: string;
  buttons: Exclude<DialogPart, 'body'>[];
}

export function dialogPartAt({ x, y }: Point): DialogPart | undefined {
  return (Object.keys(TOUCH_POINTS) as DialogPart[]).find(
    (part) => TOUCH_POINTS[part].x === x && TOUCH_POINTS[part].y === y,
  );
}

/** A dialog of the browser as a tree of its own, at the top of the window. */
export function dialogNodes({ role, texts, value, buttons }: DialogView, windowWidth: number): ScreenNode[] {
  const parts: Partial<ScreenNode>[] = [
    ...texts.map((text) => ({ text })),
    ...(value === undefined ? [] : [{ role: 'field' as const, text: value, focused: true, tappable: true }]),
    ...buttons.map((button) => ({
      role: 'button' as const,
      text: button === 'ok' ? 'OK' : 'Cancel',
      tappable: true,
      touchAt: TOUCH_POINTS[button],
    })),
  ];
  const width = Math.min(WIDTH, windowWidth);
  const row = { x: Math.round((windowWidth - width) / 2), width, height: ROW_HEIGHT };
  return [
    { parent: -1, role, box: { ...row, y: 0, height: ROW_HEIGHT * Math.max(1, parts.length) } },
    ...parts.map((part, at): ScreenNode => ({
      parent: 0,
      box: { ...row, y: ROW_HEIGHT * at },
      enabled: true,
      touchAt: TOUCH_POINTS.body,
      beyondMaestro: ['text'],
      ...part,
    })),
  ];
}

/** Puts a dialog's tree first under a page's root, so that its "OK" is found before the page's. */
export function withDialog([root, ...page]: ScreenNode[], dialog: ScreenNode[]): ScreenNode[] {
  if (!root) return dialog;
  return [
    root,
    ...dialog.map((node) => ({ ...node, parent: node.parent + 1 })),
    ...page.map((node) => (node.parent > 0 ? { ...node, parent: node.parent + dialog.length } : node)),
  ];
}
