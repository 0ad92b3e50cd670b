import type { OldEngineAid } from './old-engines.ts';

export interface FlutterAid {
  isFlutter(): boolean;
  hasLoader(): boolean;
  hasTree(): boolean;
  turnSemanticsOn(): void;
}

/** Runs in the page, so it uses nothing from outside itself. Makes up for what Flutter's semantics DOM gets wrong. */
export function flutterAid(oldEngine: OldEngineAid): FlutterAid {
  const PRESS_EVERY_MS = 50;
  const placeholders = document.getElementsByTagName('flt-semantics-placeholder');
  const semantics = document.getElementsByTagName('flt-semantics');
  let pressing: number | undefined;

  // Flutter hides its tree with a filter, which a browser with no GPU paints in full on every frame.
  const sheet = new CSSStyleSheet();
  sheet.replaceSync('flt-semantics-host > [style*="opacity(0%)"] { filter: none !important; opacity: 0 !important }');

  const findPlaceholder = (): HTMLElement | undefined =>
    (placeholders[0] as HTMLElement | undefined) ?? oldEngine.findPlaceholder();

  /** The engine may not be listening yet when its placeholder appears. */
  function turnSemanticsOn(): void {
    if (semantics.length > 0 && !document.adoptedStyleSheets.includes(sheet)) document.adoptedStyleSheets.push(sheet);
    if (pressing !== undefined || semantics.length > 0 || !findPlaceholder()) return;
    const press = (): void => {
      const placeholder = findPlaceholder();
      if (placeholder && semantics.length === 0) placeholder.click();
      else pressing = void window.clearInterval(pressing);
    };
    pressing = window.setInterval(press, PRESS_EVERY_MS);
    press();
  }

  return {
    isFlutter: () =>
      '_flutter' in window ||
      document.querySelector(
        'flutter-view, flt-glass-pane, [flt-renderer], flt-semantics-placeholder, script[src*="flutter_bootstrap.js"], script[src="flutter.js"], script[src$="/flutter.js"], script[src$="main.dart.js"]',
      ) !== null,
    hasLoader: () => Reflect.get(window, '_flutter')?.loader !== undefined,
    hasTree: () => semantics.length > 0,
    turnSemanticsOn,
  };
}
