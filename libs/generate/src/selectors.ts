import { type Flow, hasExpression, type PlainMap, textSelectorWarning } from '@maestrosmith/flow';
import { type Catalog, escapeRegex, literalOf, type Widget } from '@maestrosmith/registry';

export function byWidget(widget: Widget): PlainMap {
  return { id: widget.pattern ?? escapeRegex(widget.eventName) };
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

const MAX_TEXTS_NAMED = 3;

/** One warning for all the controls that `flow` works by their text, apart from those that `before` did. */
export function selectorWarnings(flow: Flow, before?: Flow): string[] {
  const known = new Set(before ? selectorValues(before, 'text') : []);
  // An assertion is right to name the text that it expects.
  const worked = flow.allCommands.filter(({ name }) => /(?:apOn|PressOn)$/.test(name));
  const texts = worked.flatMap(({ args }) =>
    args.has('id') ? [] : (args.text('text') ?? args.fields('below')?.text('text') ?? []),
  );
  const labels = [...new Set(texts.filter((text) => !known.has(text)))].map(
    (text) => literalOf(text.replace(/^\.\*|(?:\\n)?\.\*$/g, '')) ?? text,
  );
  if (labels.length === 0) return [];
  const more = labels.length > MAX_TEXTS_NAMED ? ` (and ${labels.length - MAX_TEXTS_NAMED} more)` : '';
  return [textSelectorWarning(labels.slice(0, MAX_TEXTS_NAMED).join("', '")) + more];
}
