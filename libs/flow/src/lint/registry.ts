import { type Catalog, literalOf } from '@maestrosmith/registry';
import { hasExpression } from '../expressions.ts';
import { didYouMean, excerpt, type Finding } from '../findings.ts';
import type { Flow } from '../model.ts';

export function textSelectorWarning(text: string): string {
  return `Text-based selector used for '${text}' - consider adding eventName to widget`;
}

export function checkAgainstRegistry(flow: Flow, catalog: Catalog): Finding[] {
  return flow.selectors.flatMap(({ selector }): Finding[] => {
    const field = selector.get('id') ?? selector.get('text');
    if (typeof field?.value !== 'string' || hasExpression(field.value)) return [];
    const plain = literalOf(field.value) ?? field.value;
    if (selector.has('id')) {
      if (catalog.selectedBy(field.value)?.length !== 0) return [];
      const advice = didYouMean(catalog.closestId(plain)) || ' Sync the registry if the widget is new.';
      return [
        {
          rule: 'unknown-id',
          at: field.node,
          message: `No widget in the registry has the id ${excerpt(plain)}.${advice}`,
        },
      ];
    }
    const [widget] = catalog.withCaption(plain);
    if (!widget) return [];
    return [
      { rule: 'prefer-id', at: field.node, message: `${excerpt(plain)} has an id. Use id: "${widget.eventName}".` },
    ];
  });
}
