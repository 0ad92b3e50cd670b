// Which of a project's flows each case is.
import { randomUUID } from 'node:crypto';
import { isDeepStrictEqual } from 'node:util';
import type { TestCase } from '@maestrosmith/contracts';
import { askedBy, caseNameOf, fileStem } from '@maestrosmith/generate';
import type { FlowState, Identity, Repositories } from '@maestrosmith/store';
import { nameGiver } from '../file-names.ts';
import { matchCases, type SourcedCase } from '../policy/identity.ts';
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
function marksOf(testCase: TestCase | undefined): string[] {
  if (!testCase) return [];
  const title = testCase.title.toLowerCase().replace(/\s+/g, ' ').trim();
  const parts = [testCase.id, title, caseNameOf(testCase).replace(/#\d+$/, ''), askedBy(testCase)];
  return [...new Set(parts)].flatMap((part) => (part ? digestOf(part) : []));
}

function identityIn({ key, testCase: sent, newest }: FlowState): Identity {
  // A flow that was imported is no case's.
  const quoted = newest && (newest.made || !newest.edited || newest.testCaseId) ? newest : undefined;
  const testCase =
    sent ?? quoted?.made?.testCase ?? (quoted && caseQuotedIn(quoted.generated ?? quoted.code, quoted.made?.flow));
  return { key, testCase };
}

async function match(
  { flows }: Repositories,
  projectId: string,
  cases: SourcedCase[],
  unread: Identity[],
  taken?: ReadonlySet<string | undefined>,
): Promise<{ flow?: Known; testCase: TestCase }[]> {
  const marks = cases.length === 1 ? marksOf(cases[0]?.testCase) : undefined;
  const all = new Map([...(await flows.identities(projectId, marks)), ...unread].map((flow) => [flow.key, flow]));
  return matchCases(
    cases,
    [...all.values()].filter((flow): flow is Known => flow.testCase !== undefined && !taken?.has(flow.key)),
  );
}

/** As `claimFlows` would answer now. It stores nothing, so a new case has no key. */
export async function findFlows(
  db: Repositories,
  projectId: string,
  cases: SourcedCase[],
): Promise<{ key?: string; testCase: TestCase }[]> {
  const unread = (await db.flows.unread(projectId)).map(identityIn);
  return (await match(db, projectId, cases, unread)).map(({ flow, testCase }) => ({ key: flow?.key, testCase }));
}

/** From now on the flow is known by this wording of its case. */
export function recordCases(
  { flows }: Repositories,
  projectId: string,
  known: (Identity & { name?: string })[],
): Promise<void> {
  return flows.identify(
    projectId,
    known.map((flow) => ({ ...flow, marks: marksOf(flow.testCase) })),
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
  await recordCases(tx, projectId, (await tx.flows.unread(projectId)).map(identityIn));
  const matches = await match(tx, projectId, cases, [], taken);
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
