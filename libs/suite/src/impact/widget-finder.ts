import { Catalog, compileWhole, escapeRegex, literalOf, type Widget } from '@maestrosmith/registry';
import { UNKNOWN } from './variables.ts';

const INTERPOLATION = /\$\{[^{}]*\}|\$[A-Za-z_]\w*/;

/** The fixed parts of an interpolated Dart string. */
export function piecesOf(template: string): string[] {
  return template.split(INTERPOLATION);
}

function patternOf(template: string): string | undefined {
  const pieces = piecesOf(template);
  return pieces.length > 1 ? pieces.map(escapeRegex).join('.*') : undefined;
}

/** False for a pattern such as `.*` or `\w+`, which matches by luck and names nothing. */
export function namesSomething(pattern: string): boolean {
  return literalOf(pattern) !== undefined || /[\p{L}\p{N}]/u.test(pattern.replace(/\\.|\[[^\]]*\]|\{[^}]*\}/g, ''));
}

export function asPattern(text: string): string {
  return text.replaceAll(UNKNOWN, '.*');
}

export function captionsOf({ label, hint }: Widget): string[] {
  return [label, hint].flatMap((caption) => caption || []);
}

/** Nearly any two patterns can share a match. This asks whether the selector was written for this one. */
function aimsAt(selector: string, pattern: string): boolean {
  const pieces = pattern.toLowerCase().split('.*');
  if (pieces.every((piece) => selector.toLowerCase().includes(piece))) return true;
  const isSampled = (a: string, b: string): boolean =>
    ['1', 'a'].some((filler) => {
      const sample = literalOf(a.replace(/\.[*+]|\\[dw][*+]?/g, filler));
      return sample !== undefined && compileWhole(b)?.(sample);
    });
  return isSampled(pattern, selector) || isSampled(selector, pattern);
}

export function memoized<Result>(work: (key: string) => Result): (key: string) => Result {
  const known = new Map<string, Result>();
  return (key) => {
    if (!known.has(key)) known.set(key, work(key));
    return known.get(key) as Result;
  };
}

/** Tells which widgets a selector finds. Each selector is worked out once. */
export class WidgetFinder {
  /** With the patterns that the short form leaves out. */
  readonly widgets: Widget[];
  readonly catalog: Catalog;
  private readonly byCaption = new Map<string, Widget[]>();
  private readonly interpolated: { widget: Widget; matches: (text: string) => boolean }[] = [];

  constructor(widgets: Widget[]) {
    this.widgets = widgets.map((widget) => ({ ...widget, pattern: widget.pattern ?? patternOf(widget.eventName) }));
    // A wholly interpolated identifier could be anything, and would hide every removal.
    const named = this.widgets.filter(({ pattern }) => pattern === undefined || namesSomething(pattern));
    this.catalog = new Catalog({ appId: '', version: '', widgetCount: named.length, widgets: named });
    for (const widget of this.widgets) {
      for (const caption of captionsOf(widget)) {
        const key = caption.toLowerCase();
        const pattern = patternOf(caption);
        if (!this.byCaption.get(key)?.push(widget)) this.byCaption.set(key, [widget]);
        const matches = pattern && namesSomething(pattern) && compileWhole(pattern);
        if (matches) this.interpolated.push({ widget, matches });
      }
    }
  }

  /** Nothing when it cannot be decided. */
  readonly byId = memoized((selector): Widget[] | undefined => {
    if (!namesSomething(selector)) return undefined;
    const literal = literalOf(selector);
    // Dots are seldom escaped, and a look-up is far cheaper than a pass over every id.
    const exact = this.catalog.withId(literal ?? selector);
    if (literal !== undefined || exact.some(({ pattern }) => pattern === undefined)) return [...new Set(exact)];
    return this.catalog
      .selectedBy(selector)
      ?.filter(({ pattern }) => pattern === undefined || aimsAt(selector, pattern));
  });

  /** Like Maestro, it takes the text as it stands or as a pattern, in any case. */
  readonly byText = memoized((selector): Widget[] => {
    if (!namesSomething(selector)) return [];
    const literal = literalOf(selector);
    const exact = this.byCaption.get((literal ?? selector).toLowerCase());
    const matches = literal === undefined && !exact ? compileWhole(selector) : undefined;
    const matched = matches
      ? [...this.byCaption].flatMap(([caption, widgets]) => (matches(caption) ? widgets : []))
      : [];
    const open = this.interpolated.filter((each) => each.matches(literal ?? selector)).map(({ widget }) => widget);
    return [...new Set([...(exact ?? matched), ...open])];
  });
}
