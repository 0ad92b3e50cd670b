import type { GeneratedFlow } from '@maestrosmith/contracts';
import { parseFlow } from '@maestrosmith/flow';
import type { Descent, Repositories } from '@maestrosmith/store';
import { accountOfScript } from '../account.ts';
import { caseQuotedIn, type StoredCase } from '../queue.ts';

type Row = { id: string; name: string; code: string } & Descent;

function caseOf({ id, name, code, edited, made }: Row): StoredCase | undefined {
  const testCase = made?.testCase ?? caseQuotedIn(code, made?.flow);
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
  return { key: id, testCase, flow, edited: edited || !made };
}

/** The newest version of each of a project's scripts that has a case. */
export async function storedCases({ scripts }: Repositories, projectId: string): Promise<StoredCase[]> {
  return (await scripts.withDescent(await scripts.newest(projectId))).flatMap((row) => caseOf(row) ?? []);
}

/** By the id of any version of its script. */
export async function storedCase({ scripts }: Repositories, id: string): Promise<StoredCase | undefined> {
  const [row] = await scripts.withDescent([await scripts.newestOf(id)]);
  return row && caseOf(row);
}
