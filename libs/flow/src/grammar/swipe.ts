import { excerpt, type Finding } from '../findings.ts';
import type { Command } from '../model.ts';
import { isNull } from '../yaml/nodes.ts';

/** A swipe has three shapes, which no list of keys can describe. */
export function checkSwipe({ args, nameNode }: Command): Finding[] {
  const written = new Set(args.node.kind === 'map' ? args.node.entries.map(({ key }) => key.text) : []);
  if (!written.has('start') && !written.has('end')) {
    const from = args.node.kind === 'map' ? args.node.entries.findLast(({ key }) => key.text === 'from') : undefined;
    if (from && isNull(from.value))
      return [{ rule: 'missing-key', at: from.key, message: '"from" has no value. Indent a selector under it.' }];
    if (written.has('direction')) return [];
    return [{ rule: 'missing-key', at: nameNode, message: 'swipe needs "direction", or "start" and "end".' }];
  }
  if (written.has('direction')) {
    return [
      { rule: 'conflicting-keys', at: nameNode, message: 'swipe takes "direction" or "start" and "end", not both.' },
    ];
  }
  const [start, end] = [args.get('start'), args.get('end')];
  if (!start || !end) return [{ rule: 'missing-key', at: nameNode, message: 'swipe needs both "start" and "end".' }];

  const relative = `${args.text('start')}${args.text('end')}`.includes('%');
  return [start, end].flatMap(({ node, value }): Finding[] => {
    const text = typeof value === 'string' ? value : '';
    const numbers = text.replaceAll('%', '').split(',');
    const whole =
      numbers.length >= 2 && (relative ? numbers : numbers.slice(0, 2)).every((part) => /^[-+]?\d+$/.test(part.trim()));
    const inRange = text.includes('%') && numbers.slice(0, 2).every((part) => Number(part) >= 0 && Number(part) <= 100);
    if (whole && (!relative || inRange)) return [];
    const wanted = relative
      ? 'whole percentages from 0 to 100 at both ends, such as "50%,80%"'
      : 'whole pixels, such as "100,400"';
    return [{ rule: 'invalid-value', at: node, message: `${excerpt(text)} is not a swipe point. Write ${wanted}.` }];
  });
}
