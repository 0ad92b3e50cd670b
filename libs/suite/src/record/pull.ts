// A project's suite as the files of a workspace.
import { type Lessons, SUITE_BASE_FILE, type SuiteBase } from '@maestrosmith/contracts';
import type { FlowState, NewestVersion, Repositories } from '@maestrosmith/store';
import { accountOfText } from '../account.ts';
import { LEDGER_FILE, type LedgerFlow, printLedger, textDigest } from '../ledger-format.ts';
import { layOutSuite, SUMMARY_FILE, type SuiteEntry } from '../workspace.ts';
import { inLightOf, reportOf, type SetAside, setAsideOf } from './reports.ts';
import { madeOf } from './settling.ts';

export const SETTINGS_FILE = 'maestrosmith.json';
export const AMENDMENTS_FILE = 'amendments.json';

export type Texts = Map<string, string>;
type Scripted = FlowState & { newest: NewestVersion };

export function asJson(value: object): string {
  return `${JSON.stringify(value, undefined, 2)}\n`;
}

function byName<Value>(entries: Iterable<[string, Value]>): Record<string, Value> {
  return Object.fromEntries([...entries].sort(([a], [b]) => (a < b ? -1 : 1)));
}

export function printBase(projectId: string, files: Map<string, SuiteBase['files'][string]>): string {
  return asJson({ format: 1, projectId, files: byName(files) } satisfies SuiteBase);
}

/** The files that the team has written, which come before any that would be generated. */
function teamFiles({ files, amendments, ...controls }: Lessons, pushed: Record<string, string>): Texts {
  const given = Object.entries(controls).filter(([, value]) => Object.keys(value ?? {}).length > 0);
  const settings = { ...(JSON.parse(pushed[SETTINGS_FILE] ?? '{}') as object), ...Object.fromEntries(given) };
  const texts = new Map(Object.entries({ ...pushed, ...files }));
  if (Object.keys(settings).length > 0) texts.set(SETTINGS_FILE, asJson(settings));
  else texts.delete(SETTINGS_FILE);
  if (amendments) texts.set(AMENDMENTS_FILE, asJson(byName(Object.entries(amendments))));
  return texts;
}

function ledgerFlowOf({ key, name, source, removed, newest, offer }: Scripted): LedgerFlow | undefined {
  if (!newest.made) return undefined;
  const named = (made: ReturnType<typeof madeOf>): Pick<LedgerFlow, 'testCase' | 'provenance' | 'flow'> => ({
    ...made,
    flow: { ...made.flow, name },
  });
  const made = named(madeOf(newest.made, newest.generated));
  return {
    case: key,
    name,
    source,
    ...made,
    removed: removed ? newest.code : undefined,
    offer: offer && named(madeOf(offer)),
  };
}

/** Some entries as a workspace, with the files that the project's team has written. */
export async function layOutWithTeamFiles(
  { projects }: Repositories,
  projectId: string,
  entries: (SuiteEntry & { aside?: SetAside })[],
): Promise<{ generated: Texts; team: Texts }> {
  const team = teamFiles(await projects.stepBook(projectId), await projects.suiteFiles(projectId));
  const isHandWritten = (file: string): boolean =>
    team.has(file) && accountOfText(team.get(file) ?? '').unresolved.length === 0;
  const { files, stepFiles, flows, summaryOf } = layOutSuite(entries, [], isHandWritten);
  if (entries.some(({ aside }) => aside))
    files.set(SUMMARY_FILE, summaryOf(flows.map((flow, at) => flow && inLightOf(entries[at]?.aside, flow))));
  return { generated: new Map([...stepFiles, ...files]), team };
}

/** In a transaction, so that it is of one moment. The same suite gives the same bytes. */
export async function pullSuite(tx: Repositories, projectId: string): Promise<Texts> {
  await tx.projects.lock(projectId);
  const all = (await tx.flows.all(projectId)) as Scripted[];
  const live = all.filter(({ removed }) => !removed);
  const known = new Map(all.map((state) => [state, ledgerFlowOf(state)]));
  const ofCases = live.flatMap((state) => {
    const made = known.get(state);
    const { name, newest } = state;
    return made
      ? {
          newest,
          name,
          made,
          aside: setAsideOf(state),
          testCase: { ...made.testCase, tags: (state.testCase ?? made.testCase).tags },
        }
      : [];
  });
  const standing = ofCases.map(({ newest, name, testCase, aside }) => ({
    testCase,
    aside,
    name,
    flow: reportOf({ ...newest, name }),
  }));
  const { generated, team } = await layOutWithTeamFiles(tx, projectId, standing);
  const written = live.flatMap(({ name, newest }) => (newest.made ? [] : [[name, newest.code] as const]));
  const files: Texts = new Map([...generated, ...team, ...written]);

  // The ledger has the digest of the generated text, by which a folder tells an edit.
  const digests = new Map([...generated].map(([file, text]) => [file, textDigest(text)]));
  const edited = ofCases.filter(({ newest }) => newest.edited);
  if (edited.length > 0) {
    const entries = ofCases.map(({ name, testCase, made }) => ({ testCase, name, flow: made.flow }));
    const before = (await layOutWithTeamFiles(tx, projectId, entries)).generated;
    for (const { name, newest, made } of edited) {
      if (newest.healed) made.healed = digests.get(name);
      digests.set(name, textDigest(before.get(name) ?? ''));
    }
  }
  const cases = [...known.values()].flatMap((made) =>
    !made || (made.removed !== undefined && files.has(made.name ?? '')) ? [] : [[made.case, made] as const],
  );
  const ids = new Map(live.map(({ name, newest }) => [name, newest.id]));
  const base = [...files].flatMap(([file, text]) =>
    file === SUMMARY_FILE ? [] : [[file, { digest: textDigest(text), scriptId: ids.get(file) }] as const],
  );
  files.set(LEDGER_FILE, printLedger({ cases: new Map(cases), files: digests, batches: new Set() }));
  files.set(SUITE_BASE_FILE, printBase(projectId, new Map(base)));
  return files;
}
