// A sentence of claims, as one clause for each fact.
import { claims, isOfChange, statement } from '../claims.ts';
import type { Claim, Move } from '../plan.ts';
import type { Token } from '../tokens.ts';
import { withAllAccountedFor } from './accounting.ts';
import { factsOf } from './facts.ts';
import type { Clause } from './forms.ts';
import type { AppWords } from './marks.ts';
import { auxiliary, verb } from './predicates.ts';
import { partsOf } from './sentences.ts';

const checksOf = (found: Claim[]): Move[] => found.map((claim) => ({ kind: 'check', claim }));

export function claimClauses(tokens: Token[], app: AppWords): Clause[] {
  const parts = partsOf(tokens, app);
  const clauses = parts.flatMap((part): Clause[] => {
    const own = tokens.filter(
      ({ start, end }) => end > (part.marks[0]?.start ?? 0) && start < (part.marks.at(-1)?.end ?? 0),
    );
    const facts = 'predicate' in part ? withAllAccountedFor(part, factsOf(part, app)) : [claims(own)];
    const mayBeOld = !isOfChange(own);
    const said = facts.length === 1 ? statement(own) : [];
    return facts.map((fact, at) => ({
      tokens: own,
      ways: [
        ...fact.map((found) =>
          found.map((claim) => ({ ...claim, mayBeOld: (mayBeOld || at > 0) && claim.kind !== 'screen' })),
        ),
        ...said,
      ].map(checksOf),
    }));
  });
  // What is understood comes first, so that it is asserted.
  return [...clauses.filter(({ ways }) => ways.length > 0), ...clauses.filter(({ ways }) => ways.length === 0)];
}

/** Whether it has a subject and a verb, as no order has. */
export function isStatement(tokens: Token[], app: AppWords): boolean {
  const [part] = partsOf(tokens, app);
  return (
    part !== undefined &&
    'predicate' in part &&
    auxiliary(part.marks.slice(0, 1)).length === 0 &&
    (part.predicate.finite === true || part.marks.some((mark) => mark.word.endsWith('s') && verb([mark]).length > 0))
  );
}
