// A workspace's folder, as the workbench reads and writes it.
import { existsSync } from 'node:fs';
import path from 'node:path';
import { MaestroSmithError, mergeLessons } from '@maestrosmith/contracts';
import { type AppMap, type Planner, refuseOutdated, type SuiteCase, type WorkbenchStore } from '@maestrosmith/generate';
import {
  diskTree,
  keepGreenRecord,
  readAmendments,
  readLessons,
  writeAmendments,
  writeOutput,
} from '@maestrosmith/project';
import type { Catalog } from '@maestrosmith/registry';
import { keptBeside, reportOfKept, type StoredCase, withEditedText } from '@maestrosmith/suite';
import type { KeyedEntry } from '../suite/entries.ts';
import { Ledger, withWorkspaceLock } from '../suite/ledger.ts';
import { takeResult } from '../suite/make-suite.ts';
import { writeSuite } from '../suite/write-suite.ts';

/** Those whose flows are in the folder. Where a case has changed and its flow was kept, it is the case as it is now. */
export function casesIn(folder: string, ledger = new Ledger(folder)): StoredCase[] {
  return [...ledger.cases.values()].flatMap((line) => {
    const { case: key, name, flow, offer } = line;
    const stored = ledger.has(name) ? ledger.stored(key) : undefined;
    if (!stored || stored.removed || line.testCase.steps.length === 0) return [];
    const edited = stored.standing === 'edited' || stored.standing === 'healed';
    const stands = { ...(edited ? withEditedText(flow, stored.text) : flow), name: name ?? flow.name };
    const kept = keptBeside(stored);
    const { testCase } = offer ?? line;
    return { key, testCase, edited, flow: kept ? reportOfKept(stands, kept, offer) : stands };
  });
}

export interface FolderCase extends Pick<SuiteCase, 'key' | 'testCase'> {
  engine: Planner;
  catalog?: Catalog;
  map?: AppMap;
}

/** `key` is the flow's in the ledger. The workspace need not have the case yet. */
export function folderStore(folder: string, { key, testCase, engine, catalog, map }: FolderCase): WorkbenchStore {
  return {
    lessons: async () => readLessons(diskTree(), folder, folder),
    cases: async () => casesIn(folder),
    async keep({ files = {}, amendments }) {
      for (const [name, text] of Object.entries(files)) {
        const file = path.join(folder, name);
        if (existsSync(file)) throw new MaestroSmithError('CONFLICT', `${file} was written meanwhile. Start again.`);
        writeOutput(file, text);
      }
      const merged = mergeLessons({ amendments: readAmendments(diskTree(), folder) }, { amendments });
      writeAmendments(folder, merged.amendments);
    },
    saveFlow: (flow, { replay, overwrite, ...knowledge }) =>
      withWorkspaceLock(folder, async () => {
        const ledger = new Ledger(folder);
        refuseOutdated(
          testCase,
          casesIn(folder, ledger).find((each) => each.key === key),
        );
        const { name, source, removed } = ledger.cases.get(key) ?? {};
        if (removed !== undefined)
          throw new MaestroSmithError(
            'CONFLICT',
            `${name} was removed. Restore it: maestrosmith suite restore ${name}`,
          );
        const { appId } = flow;
        const recipe = { ...knowledge, testCase, map, appId, includeAssertions: true, engine: engine.signature };
        const request = { recipe, catalog, overwrite };
        const entry: KeyedEntry = { key, testCase, source, request, plan: { action: 'make' } };
        takeResult(entry, flow, ledger);
        const [written] = writeSuite(folder, [entry], ledger, false).flows;
        const isKept = written?.edited ?? (written?.kept && true);
        if (replay && written?.file !== undefined && !isKept) await keepGreenRecord(written.file, replay);
        return { name: written?.name ?? flow.name, isKept };
      }),
  };
}
