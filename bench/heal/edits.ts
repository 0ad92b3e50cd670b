// The words that apps and their changes are written in.
import type { App, Change, Edit, Widget } from './model.ts';

type Maker = (key: string, label: string, more?: Partial<Widget>) => Widget;

function maker(kind: Widget['kind']): Maker {
  return (key, label, more) => ({ key, kind, label, ...more });
}

export const heading: Maker = maker('heading');
export const text: Maker = maker('text');
export const button: Maker = maker('button');
export const link: Maker = maker('link');
export const field: Maker = maker('field');
export const toggle: Maker = maker('toggle');
export const forbidden: Maker = (key, label, more) => button(key, label, { ...more, forbidden: true });

/** Content that takes up room. */
export function cards(height: number, ...labels: string[]): Widget[] {
  return labels.map((label) => text(label, label, { height }));
}

function splice(key: string, by: (widget: Widget) => Widget[]): Edit {
  return ({ pages }) => {
    const page = Object.values(pages).find(({ widgets }) => widgets.some((widget) => widget.key === key));
    if (!page) throw new Error(`No widget has the key ${key}.`);
    page.widgets = page.widgets.flatMap((widget) => (widget.key === key ? by(widget) : widget));
  };
}

export const set = (key: string, values: Partial<Widget>): Edit => splice(key, (old) => [{ ...old, ...values }]);
export const before = (key: string, ...widgets: Widget[]): Edit => splice(key, (old) => [...widgets, old]);
export const replace = (key: string, ...widgets: Widget[]): Edit => splice(key, () => widgets);
export const remove = (key: string): Edit => replace(key);

export function screen(name: string, ...widgets: Widget[]): Edit {
  return ({ pages }) => void (pages[name] = { widgets });
}

export function dialog(name: string, ...widgets: Widget[]): Edit {
  return ({ pages }) => void (pages[name] = { widgets, isDialog: true });
}

export function popup(over: string, ...widgets: Widget[]): Edit {
  return ({ pages }) => {
    pages.popup = { widgets, isDialog: true };
    pages[over] = { widgets: [], ...pages[over], popup: 'popup' };
  };
}

export type Entry = [kind: Change['kind'], name: string, flow: string, edits: Edit[], registry?: Change['registry']];

export function changesOf(appName: string, app: App, entries: Entry[]): Change[] {
  return entries.map(([kind, name, flow, edits, registry]) => ({
    name: `${appName}: ${name}`,
    kind,
    app,
    flow: `/flows/${flow}.yaml`,
    edits,
    registry,
  }));
}
