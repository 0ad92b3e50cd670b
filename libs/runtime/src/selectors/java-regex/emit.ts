import { ANY, contains, type Parsed, type Part } from './tree.ts';

function mayBeEmpty(part: Part): boolean {
  if (part.kind === 'sequence') return part.parts.every(mayBeEmpty);
  if (part.kind === 'choice') return part.parts.some(mayBeEmpty);
  if (part.kind === 'repeat') return part.min === 0 || mayBeEmpty(part.body);
  return part.kind === 'group' || part.kind === 'atomic' ? mayBeEmpty(part.body) : part.kind !== 'char';
}

/** In Java a reference to a group that took no part fails, and in JavaScript it matches nothing at all. */
function reference(number: number, group: Part | undefined): string {
  if (!group) return '(?!)';
  const source = `\\k<g${number}>`;
  return mayBeEmpty(group) ? source : `(?=${ANY}*$(?!${source}))${source}`;
}

export function emit({ root, groups, mindsCase }: Parsed): Pick<RegExp, 'source' | 'flags'> {
  let atomics = 0;

  const sourceOf = (part: Part, backwards: boolean): string => {
    const inner = (child: Part): string => sourceOf(child, backwards);
    switch (part.kind) {
      case 'char':
      case 'anchor':
        return part.source;
      case 'sequence':
        return part.parts.map(inner).join('');
      case 'choice':
        return `(?:${part.parts.map(inner).join('|')})`;
      case 'group':
        return part.number ? `(?<g${part.number}>${inner(part.body)})` : inner(part.body);
      case 'look':
        return `(?${part.behind ? '<' : ''}${part.negated ? '!' : '='}${sourceOf(part.body, part.behind)})`;
      case 'repeat':
        return `(?:${inner(part.body)}){${part.min},${part.max === Infinity ? '' : part.max}}${part.lazy ? '?' : ''}`;
      case 'reference':
        return reference(part.number, groups.get(part.number));
      case 'atomic': {
        // A look-ahead is never entered again. A look-behind runs right to left, where the trick has no counterpart.
        if (backwards) return inner(part.body);
        const name = `a${++atomics}`;
        return `(?=(?<${name}>${inner(part.body)}))\\k<${name}>`;
      }
    }
  };

  // Only the flag can make a reference ignore case, and it would spoil any part that must not.
  const needsFlag = !mindsCase && contains(root, (part) => part.kind === 'reference' && part.ignoreCase);
  return { source: `^${sourceOf(root, false)}$`, flags: needsFlag ? 'iv' : 'v' };
}
