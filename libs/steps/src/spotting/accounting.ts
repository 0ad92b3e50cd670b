// The guard against a weaker claim than the sentence's. Whatever a statement has to say must be in what is asserted,
// so a reading that has lost a label, a number, a state or a denial is dropped, however it came about.
import type { Claim } from '../plan.ts';
import type { Statement } from './statements.ts';
import type { Fact } from './thing-facts.ts';
import { type Position, type Thing, thingAt } from './things.ts';

/** Whether a reading says one thing that it has to. */
type Debt = (claims: Claim[]) => boolean;

/** The claims, with their targets, places and anchors. */
function partsOf(value: unknown): Record<string, unknown>[] {
  if (typeof value !== 'object' || value === null) return [];
  return [value as Record<string, unknown>, ...Object.values(value).flatMap(partsOf)];
}

const hasPart =
  (test: (part: Record<string, unknown>) => boolean): Debt =>
  (claims) =>
    partsOf(claims).some(test);
const hasKind =
  (...kinds: Claim['kind'][]): Debt =>
  (claims) =>
    claims.some(({ kind }) => kinds.includes(kind));
const either =
  (...debts: Debt[]): Debt =>
  (claims) =>
    debts.some((debt) => debt(claims));

const saysText = (text: string): Debt =>
  hasPart((part) =>
    Object.values(part).some((each) => typeof each === 'string' && each.toLowerCase().includes(text.toLowerCase())),
  );
const hasOrdinal = hasPart(({ ordinal }) => ordinal !== undefined);
const isWholeList = either(
  hasKind('only', 'count'),
  hasPart(({ times }) => times !== undefined),
);
const isDenial = either(hasKind('absent', 'noError', 'nothing', 'state', 'grew'), (claims) =>
  claims.some(({ stays }) => stays),
);

function debtsOfPosition(position: Position): Debt[] {
  if (position.relation === 'end') return [hasOrdinal];
  const { relation } = position;
  const own =
    relation === 'within'
      ? []
      : [
          either(
            hasPart((part) => part.relation === relation),
            hasKind('error', 'noError'),
          ),
        ];
  const thing = thingAt(position);
  const area = thing?.area;
  if (area && area !== 'screen' && area !== 'list') own.push(hasPart((part) => part.area === area));
  return thing ? [...own, ...debtsOf(thing)] : own;
}

function debtsOf(thing: Thing): Debt[] {
  const { label, value, state, count, only, ordinal, article, positions, contents, asides } = thing;
  const isCounted = hasPart((part) => part.count === count || part.times === count || part.value === String(count));
  const isListedInFull: Debt = (claims) =>
    claims.some((claim) => claim.kind === 'only' && claim.targets.length === count);
  const isEmptyState = state === 'empty' && thing.kind === 'message';
  return [
    ...[label, value].flatMap((text) => (text ? saysText(text.name) : [])),
    ...(state && !isEmptyState ? [hasKind('state', 'nothing')] : []),
    ...(count !== undefined && !ordinal && article !== 'all' ? [either(isCounted, isListedInFull)] : []),
    ...(thing.isToday ? [hasKind('date')] : []),
    ...(only ? [isWholeList] : []),
    ...(ordinal ? [hasOrdinal] : []),
    ...(article === 'no' ? [either(isDenial, saysText('no '))] : []),
    ...(article === 'all' && !label
      ? [
          either(
            hasPart(({ every }) => every !== undefined),
            isWholeList,
          ),
        ]
      : []),
    ...positions.flatMap(debtsOfPosition),
    ...[...contents, ...asides].flatMap(debtsOf),
  ];
}

function debtsOfStatement({
  subjects,
  objects,
  members,
  former,
  from,
  positions,
  predicate,
  only,
  isOrdered,
}: Statement): Debt[] {
  return [
    ...[...subjects, ...objects, ...members, former, from].flatMap((thing) => (thing ? debtsOf(thing) : [])),
    ...positions.flatMap(debtsOfPosition),
    ...(predicate.denied ? [isDenial] : []),
    ...(predicate.state ? [hasKind('state', 'nothing')] : []),
    ...(only ? [isWholeList] : []),
    ...(isOrdered ? [hasPart(({ relation }) => relation === 'after')] : []),
  ];
}

/** For each debt, one fact keeps only the readings that pay it. Where none does, the statement gains a fact that nothing proves. */
export function withAllAccountedFor(statement: Statement, facts: Fact[]): Fact[] {
  return debtsOfStatement(statement).reduce((kept, debt) => {
    if (kept.some((fact) => fact.length > 0 && fact.every(debt))) return kept;
    const payer = kept.find((fact) => fact.some(debt));
    if (payer) return kept.map((fact) => (fact === payer ? fact.filter(debt) : fact));
    // What is left could contradict the app in something that the sentence never said.
    return kept.some(({ length }) => length === 0) ? kept : [[]];
  }, facts);
}
