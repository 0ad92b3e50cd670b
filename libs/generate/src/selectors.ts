import { expressionsIn, type Flow, hasExpression, type PlainMap, textSelectorWarning } from '@maestrosmith/flow';
import { type Catalog, escapeRegex, literalOf, type Widget } from '@maestrosmith/registry';

export function byWidget(widget: Widget): PlainMap {
  return { id: widget.pattern ?? escapeRegex(widget.eventName) };
}

export function byText(text: string): PlainMap {
  return { text: escapeRegex(text) };
}

function selectorValues(flow: Flow, key: 'id' | 'text'): string[] {
  return flow.selectors.flatMap(({ selector }) => selector.text(key) ?? []);
}

export function idsIn(flow: Flow): string[] {
  return selectorValues(flow, 'id');
}

/** Whether an `id:` names a widget of the registry, as opposed to matching one by luck, as `.*` does. */
export function isRegistryId(id: string, catalog: Catalog | undefined): boolean {
  if (!catalog || hasExpression(id)) return false;
  const literal = literalOf(id);
  if (literal !== undefined) return catalog.withId(literal).length > 0;
  return catalog.registry.widgets.some(({ pattern }) => pattern === id);
}

/** Warnings about the selectors of `flow` that `before` did not have. */
export function selectorWarnings(flow: Flow, before?: Flow): string[] {
  const known = new Set(before ? selectorValues(before, 'text') : []);
  return flow.selectors
    .flatMap(({ selector }) => (selector.has('id') ? [] : (selector.text('text') ?? [])))
    .filter((text) => !known.has(text))
    .map((text) => textSelectorWarning(literalOf(text.replace(/^\.\*|\.\*$/g, '')) ?? text));
}

/** The `${NAME}` variables that a flow uses and leaves to its caller. */
export function variablesIn(flow: Flow): string[] {
  const sources = flow.strings.flatMap(({ value }) => expressionsIn(value));
  const defined = flow.header?.fields('env');
  return [...new Set(sources.filter((source) => /^[A-Z][A-Z0-9_]*$/.test(source) && !defined?.has(source)))];
}
