import { hasExpression } from '../expressions.ts';
import type { Finding } from '../findings.ts';
import type { Flow, SelectorUse } from '../model.ts';
import { MATCHING_KEYS, TAP_KEYS } from '../table/values.ts';
import { isNull } from '../yaml/nodes.ts';

const TAPS = new Set(['tapOn', 'doubleTapOn', 'longPressOn']);
const DROPS_CHILD_OF = new Set<string | undefined>([
  'below',
  'above',
  'leftOf',
  'rightOf',
  'containsChild',
  'containsDescendants',
]);

function whyIgnored(key: string, { command, under }: SelectorUse): string | undefined {
  if (key === 'childOf' && DROPS_CHILD_OF.has(under)) return `inside "${under}". Move it to the outermost selector`;
  if (!Object.hasOwn(TAP_KEYS, key) || (key === 'point' && under === 'from')) return undefined;
  if (under !== undefined) return `inside "${under}". Remove it`;
  if (!TAPS.has(command.name)) return `on ${command.name}: only taps use it. Remove it`;
  return key === 'repeat' && command.name !== 'tapOn'
    ? `on ${command.name}. Use tapOn, or a repeat command`
    : undefined;
}

function* checkSelector(use: SelectorUse): Generator<Finding> {
  const { selector, command, under } = use;
  if (selector.node.kind !== 'map') return;
  let narrows = false;
  for (const [name, { key }] of selector.byName) {
    narrows ||= name !== 'tolerance' && Object.hasOwn(MATCHING_KEYS, name);
    const why = whyIgnored(name, use);
    if (why && key) yield { rule: 'ignored-key', at: key, message: `Maestro ignores "${name}" ${why}.` };
  }
  const point = under === undefined && TAPS.has(command.name) ? selector.get('point') : undefined;
  if (narrows && point && hasExpression(String(point.value))) {
    const message = 'Variables are not expanded in a "point" inside an element. Write the numbers.';
    yield { rule: 'unevaluated-script', at: point.node, message };
  }
  // A misspelt key or a wrong value is an error already.
  const refused = selector.node.entries.some(({ key, value }) => !selector.has(key.text) && !isNull(value));
  if (narrows || point || refused) return;
  const advice = selector.has('label') ? '"label" only names the step: use "text" or "id".' : 'Add "id" or "text".';
  const at = under === undefined ? command.nameNode : selector.node;
  yield { rule: 'empty-selector', at, message: `This selector matches any element. ${advice}` };
}

export function* checkSelectors({ selectors }: Flow): Generator<Finding> {
  for (const use of selectors) yield* checkSelector(use);
}
