import { ANY, type Part } from './tree.ts';

const LONGEST_VALUE = 50_000;

/** Upper bounds: how many ways there are through a part, and the steps that each of them adds. */
interface Cost {
  ways: number;
  steps: number;
}

const UNBOUNDED: Cost = { ways: Infinity, steps: 1 };

function costOf(part: Part): Cost {
  switch (part.kind) {
    case 'char':
      return { ways: 1, steps: 1 };
    case 'anchor':
      return { ways: 1, steps: 4 };
    case 'group':
      return costOf(part.body);
    case 'sequence':
    case 'choice':
      return part.parts
        .map(costOf)
        .reduce(
          (sum, { ways, steps }) =>
            part.kind === 'choice'
              ? { ways: sum.ways + ways, steps: Math.max(sum.steps, steps) }
              : { ways: sum.ways * ways, steps: sum.steps + steps },
          { ways: part.kind === 'choice' ? 0 : 1, steps: 1 },
        );
    case 'repeat': {
      const { ways, steps } = costOf(part.body);
      const rounds = Math.min(part.max - part.min, LONGEST_VALUE) + 1;
      return { ways: ways === 1 ? rounds : rounds * ways ** part.max, steps: steps * (part.min + 1) };
    }
    default:
      return UNBOUNDED;
  }
}

function takesTheRest(part: Part | undefined): boolean {
  if (part?.kind !== 'repeat' || part.max < Infinity || part.min > 1) return false;
  return part.body.kind === 'char' && part.body.source === ANY;
}

/** A bound on the steps of one match. A closing `.*` ends the search once it is reached, so `.*Foo.*` is linear. */
export function worstCost(root: Part): number {
  if (root.kind === 'choice') return root.parts.reduce((sum, part) => sum + worstCost(part), 0);
  const endsOpen = root.kind === 'sequence' && takesTheRest(root.parts.at(-1));
  const { ways, steps } = costOf(endsOpen ? { ...root, parts: root.parts.slice(0, -1) } : root);
  return ways * steps;
}
