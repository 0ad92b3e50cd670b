import type { GeneratedFlow } from '@maestrosmith/contracts';
import { parseFlow } from '@maestrosmith/flow';
import type { Descent, Repositories } from '@maestrosmith/store';
import { accountOfScript } from '../account.ts';
import { caseQuotedIn, type StoredCase } from '../queue.ts';
import { inLightOf, type SetAside, setAsideFor } from './reports.ts';

type Row = { id: string; name: string; code: string } & Descent;

function caseOf({ id, name, code, edited, made }: Row, aside?: SetAside): StoredCase | undefined {
  const testCase = aside?.offer.testCase ?? made?.testCase ?? caseQuotedIn(code, made?.flow);
  if (!testCase) return undefined;
  const header = made ? undefined : parseFlow(code).header;
  const uploaded = {
    appId: header?.text('url') ?? header?.text('appId') ?? '',
    commands: [],
    variables: [],
    cached: false,
  };
  const flow: GeneratedFlow = {
    ...uploaded,
    engine: 'rules',
    ...made?.flow,
    ...accountOfScript({ code, edited, made }),
    name,
    yaml: code,
  };
  return { key: id, testCase, flow: inLightOf(aside, flow), edited: edited || !made };
}

/** The newest version of each of a project's scripts that has a case. */
export async function storedCases(db: Repositories, projectId: string): Promise<StoredCase[]> {
  const rows = await db.scripts.withDescent(await db.scripts.newest(projectId));
  const asides = await setAsideFor(db, projectId, rows);
  return rows.flatMap((row) => caseOf(row, asides.get(row.id)) ?? []);
}

/** By the id of any version of its script. */
export async function storedCase(db: Repositories, id: string): Promise<StoredCase | undefined> {
  const [row] = await db.scripts.withDescent([await db.scripts.newestOf(id)]);
  return row && caseOf(row, (await setAsideFor(db, row.projectId, [row])).get(row.id));
}
