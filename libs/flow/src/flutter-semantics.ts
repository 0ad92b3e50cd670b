import type { PlainMap } from './print.ts';

/**
 * Before each look at a page, Maestro's web driver runs `NAME = 'VALUE'` there for each launch argument. A plain flow has
 * no other way to run anything in the page, and no tap reaches the placeholder that turns Flutter's semantics on.
 * Maestro reads neither `aria-label` nor a shadow root, where engines before Flutter 3.22 keep the tree. So each label
 * becomes its node's own text, in a text node that takes no room, with a first line break for Maestro to drop.
 */
const NAME = String.raw`(() => { // Lets Maestro read a Flutter web app: turns semantics on, and shows labels as text.
  const all = (css, root = document) => [...root?.querySelectorAll(css) ?? []], [pane] = all('flt-glass-pane');
  for (const root of [document, pane?.shadowRoot ?? null]) all('flt-semantics-placeholder', root)[0]?.click();
  for (const host of all('flt-semantics-host', pane?.shadowRoot ?? null))
    host.replaceWith(Object.assign(document.createElement('slot'), { name: host.slot = 'semantics' })), pane.append(host);
  for (const twin of all('flt-semantics-value')) twin.remove();
  for (const node of all('flt-semantics-host :is([aria-label], :has(> input, > textarea)):not(input, textarea)')) {
    const [field] = all(':scope > :is(input, textarea)', node);
    const get = () => '\n' + (node.ariaLabel || field?.ariaLabel || field?.placeholder || field?.ariaDescription || '');
    node.append(Object.defineProperty(node.labelText ??= new Text(), 'textContent', { get, configurable: true }));
  }
  return window;
})().flutterSemantics`;

/** The `arguments` of `launchApp` that let the real Maestro read a Flutter web app. Our own runner needs none. */
export const SEMANTICS_ARGUMENTS: PlainMap = { [NAME]: 'on' };

export function isSemanticsArgument(name: string): boolean {
  return name.endsWith('.flutterSemantics');
}

/** For a text that quotes the argument, as Maestro's description of a launch does. */
export function withoutSemanticsScript(text: string): string {
  return text.replace(NAME, 'flutterSemantics');
}
