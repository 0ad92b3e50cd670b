import type { Registry } from '@maestrosmith/registry';

export interface Widget {
  /** What it is to the app, whatever its id and label become. Taps are reported by it, and `{key}` is a field's value. */
  key: string;
  kind: 'heading' | 'text' | 'button' | 'link' | 'field' | 'toggle';
  /** `{name}` shows a value of the app's state. */
  label: string;
  id?: string;
  height?: number;
  disabled?: boolean;
  /** The screen or dialog that a tap opens. `..` closes a dialog. */
  to?: string;
  /** Values that a tap puts in the state. */
  sets?: Record<string, string>;
  /** Fields and toggles without which a tap only complains. */
  needs?: string[];
  toast?: string;
  /** A tap throws this. */
  throws?: string;
  /** A tap calls this path, which answers 500. */
  callsBroken?: string;
  /** No test may touch it, not even on trial. */
  forbidden?: boolean;
}

export interface Page {
  widgets: Widget[];
  isDialog?: boolean;
  /** A dialog that opens over it, the first time that it shows. */
  popup?: string;
}

export interface App {
  skin: 'flutter' | 'html';
  /** It starts on the first. */
  pages: Record<string, Page>;
  /** Its test workspace, by path. */
  files: Record<string, string>;
}

export type Edit = (app: App) => void;

export const DRIFT = ['renamed id', 'changed label', 'off screen', 'new dialog', 'ambiguous'] as const;
export const BUGS = ['wrong value', 'dead button', 'missing button', 'error', 'drift and bug'] as const;

export interface Change {
  name: string;
  kind: (typeof DRIFT)[number] | (typeof BUGS)[number];
  app: App;
  flow: string;
  edits: Edit[];
  /** What the healer gets: the registries of both versions, or of the new one. By default none. */
  registry?: 'history' | 'current';
}

export function isDrift({ kind }: Change): boolean {
  return DRIFT.some((drift) => drift === kind);
}

export function changed({ app, edits }: Change): App {
  const copy = structuredClone(app);
  for (const edit of edits) edit(copy);
  return copy;
}

export function registryOf({ pages }: App, version: string): Registry {
  const widgets = Object.entries(pages).flatMap(([screen, page]) =>
    page.widgets.flatMap(({ id, kind, label }, at) =>
      id === undefined
        ? []
        : {
            eventName: id,
            file: `${screen}/${screen}_screen.dart`,
            line: 20 + 8 * at,
            kind: kind === 'heading' ? 'text' : kind,
            label: label.includes('{') ? undefined : label,
            screen,
          },
    ),
  );
  return { appId: 'com.example.bench', version, widgetCount: widgets.length, widgets };
}
