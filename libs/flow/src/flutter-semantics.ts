import type { PlainMap } from './print.ts';

/**
 * Before each look at a page, Maestro's web driver runs `NAME = 'VALUE'` there for each launch argument. A plain flow has
 * no other way to run anything in the page, and no tap reaches the placeholder that turns Flutter's semantics on.
 * Maestro reads neither `aria-label` nor a shadow root, where engines before Flutter 3.22 keep the tree. It drops the
 * first line break of a text, so a label is given one to lose.
 */
const NAME = String.raw`(() => { // Lets Maestro read a Flutter web app: turns semantics on, and shows labels as text.
  const pane = document.querySelector('flt-glass-pane'), inPane = (tag) => pane?.shadowRoot?.querySelector(tag);
  (document.querySelector('flt-semantics-placeholder') ?? inPane('flt-semantics-placeholder'))?.click();
  const host = inPane('flt-semantics-host'), make = (tag, rest) => Object.assign(document.createElement(tag), rest);
  if (host) host.replaceWith(make('slot', { name: host.slot = 'semantics' })), pane.append(host);
  for (const old of document.querySelectorAll('flt-label')) old.remove();
  for (const node of document.querySelectorAll('flt-semantics-host [aria-label]:not(input, textarea, :has(> flt-semantics-value))'))
    node.append(make('flt-label', { textContent: '\n' + node.ariaLabel, style: 'position: absolute; inset: 0; overflow: hidden; pointer-events: none' }));
  return window;
})().flutterSemantics`;

/** The `arguments` of `launchApp` that let the real Maestro read a Flutter web app. Our own runner needs none. */
export const SEMANTICS_ARGUMENTS: PlainMap = { [NAME]: 'on' };

export function isSemanticsArgument(name: string): boolean {
  return name === NAME;
}
