// Which of a project's flows each case is.
import { randomUUID } from 'node:crypto';
import { isDeepStrictEqual } from 'node:util';
import type { TestCase } from '@maestrosmith/contracts';
import { askedBy, caseNameOf, fileStem } from '@maestrosmith/generate';
import type { FlowState, Identity, Repositories, Store } from '@maestrosmith/store';
import { nameGiver } from '../file-names.ts';
import { type Match, matchCases, plainTitleOf, type SourcedCase } from '../policy/identity.ts';
import { digestOf } from '../provenance.ts';
import { caseQuotedIn } from '../queue.ts';

export interface WantedFlow extends SourcedCase {
  /** For a new flow. By default it is named after its title. */
  name?: string;
}

export interface Claim {
  key: string;
  /** The case to make and store. */
  testCase: TestCase;
}

type Known = Identity & SourcedCase & { askedAt?: Date };

/** A case shares one with every flow that it could be, and with every flow whose amendments could be taken for its own. */
export function marksOf({ testCase, source }: Partial<SourcedCase>): string[] {
  if (!testCase) return [];
  const { id = '' } = testCase;
  const title = plainTitleOf(testCase);
  // Steps alone tell a case only within its file.
  const steps = source && `${source}\n${askedBy(testCase)}`;
  const parts = [id, title, `${id}\n${title}\n${askedBy(testCase)}`, caseNameOf(testCase).replace(/#\d+$/, ''), steps];
  return [...new Set(parts)].flatMap((part) => (part ? digestOf(part) : []));
}

function identityIn({ key, testCase: sent, newest }: FlowState): Identity {
  // A flow that was imported is no case's.
  const quoted = newest && (newest.made || !newest.edited || newest.testCaseId) ? newest : undefined;
  const testCase =
    sent ?? quoted?.made?.testCase ?? (quoted && caseQuotedIn(quoted.generated ?? quoted.code, quoted.made?.flow));
  return { key, testCase };
}

/** Flows of an earlier release are read here, and given back for whoever holds the lock to record. */
async function match(
  { flows }: Repositories,
  projectId: string,
  cases: SourcedCase[],
  taken?: ReadonlySet<string | undefined>,
): Promise<{ matches: Match<Known>[]; unread: Identity[] }> {
  const [only] = cases;
  const found = await flows.identities(projectId, only && cases.length === 1 ? marksOf(only) : undefined);
  const unread = found.some(({ isUnread }) => isUnread) ? (await flows.unread(projectId)).map(identityIn) : [];
  const all = new Map([...found, ...unread].map((flow) => [flow.key, flow]));
  // A stale or removed flow is still known by the case that it tests, which gets it back if the last was a stranger.
  const lagging = found.flatMap(({ key, mayLag, testCase }) => (mayLag && testCase?.steps.length ? key : []));
  for (const { key, offer, removed, newest } of lagging.length > 0
    ? (await flows.among(projectId, lagging)).values()
    : [])
    if ((offer?.stale || removed) && newest?.made?.testCase)
      all.set(key, { ...all.get(key), key, testCase: newest.made.testCase });
  const known = [...all.values()].filter((flow): flow is Known => flow.testCase !== undefined && !taken?.has(flow.key));
  return { matches: matchCases(cases, known), unread };
}

/** As `claimFlows` would answer now. It opens no flow, so a new case has no key. */
export async function findFlows(
  db: Store,
  projectId: string,
  cases: SourcedCase[],
): Promise<{ key?: string; testCase: TestCase }[]> {
  const { matches, unread } = await match(db, projectId, cases);
  if (unread.length > 0) await db.transaction((tx) => claimFlows(tx, projectId, []));
  return matches.map(({ flow, testCase }) => ({ key: flow?.key, testCase }));
}

/** From now on the flow is known by this wording of its case. */
export function recordCases(
  { flows }: Repositories,
  projectId: string,
  known: (Identity & { name?: string })[],
): Promise<void> {
  return flows.identify(
    projectId,
    known.map((flow) => ({ ...flow, marks: marksOf(flow) })),
  );
}

/** Gives names that no flow has. */
export async function freeNames(
  { flows }: Repositories,
  projectId: string,
  like?: string,
): Promise<(wanted: string) => string> {
  return nameGiver(await flows.names(projectId, like?.replace(/\.ya?ml$/, '')));
}

/**
 * The flow of each case, in a transaction. A new case gets a flow with a name and no script yet, so whoever sends it
 * again meanwhile finds the same one. The flows in `taken` belong to other cases.
 */
export async function claimFlows(
  tx: Repositories,
  projectId: string,
  cases: WantedFlow[],
  { askedAt = new Date(), taken }: { askedAt?: Date; taken?: ReadonlySet<string | undefined> } = {},
): Promise<Claim[]> {
  await tx.flows.lock(projectId);
  const { matches, unread } = await match(tx, projectId, cases, taken);
  await recordCases(tx, projectId, unread);
  const wanted = cases.map(({ name, testCase }) => name ?? `${fileStem(testCase.title)}.yaml`);
  const isAnyNew = matches.some(({ flow }) => !flow);
  const give = isAnyNew ? await freeNames(tx, projectId, cases.length === 1 ? wanted[0] : undefined) : undefined;
  const claims = matches.map(({ flow, testCase }, at) => {
    const source = cases[at]?.source ?? flow?.source;
    if (!flow) return { key: randomUUID(), testCase, source, name: give?.(wanted[at] ?? ''), isNews: true };
    const isSame = flow.source === source && isDeepStrictEqual(flow.testCase, testCase);
    return { key: flow.key, testCase, source, isNews: !isSame && askedAt >= (flow.askedAt ?? askedAt) };
  });
  await recordCases(
    tx,
    projectId,
    claims.filter(({ isNews }) => isNews),
  );
  return claims.map(({ key, testCase }) => ({ key, testCase }));
}
