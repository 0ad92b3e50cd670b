// A workspace's folder, as the workbench reads and writes it.
import { existsSync } from 'node:fs';
import path from 'node:path';
import { decodeText, MaestroSmithError, mergeLessons } from '@maestrosmith/contracts';
import { type AppMap, type Planner, refuseOutdated, type SuiteCase, type WorkbenchStore } from '@maestrosmith/generate';
import {
  diskTree,
  keepGreenRecord,
  readAmendments,
  readInput,
  readLessons,
  writeAmendments,
  writeOutput,
} from '@maestrosmith/project';
import type { Catalog } from '@maestrosmith/registry';
import { caseQuotedIn, provenanceOf, type StoredCase, withEditedText } from '@maestrosmith/suite';
import { Ledger } from '../suite/ledger.ts';
import { textDigest, writeSuite } from '../suite/write-suite.ts';

const MAX_FLOW_BYTES = 8 * 1024 * 1024;

/** Those whose flows are in the folder. One whose file was deleted is no longer wanted. */
export function casesIn(folder: string, ledger = new Ledger(folder)): StoredCase[] {
  return [...ledger.cases.values()].flatMap(({ case: key, name = '', flow, testCase: kept }) => {
    const file = path.join(folder, name);
    if (name === '' || !existsSync(file)) return [];
    const text = decodeText(readInput(file, MAX_FLOW_BYTES));
    const edited = textDigest(text) !== ledger.files.get(name);
    // Only the file has the case's tags.
    const testCase = kept ?? caseQuotedIn(text, flow) ?? caseQuotedIn(flow.yaml, flow);
    return testCase ? { key, testCase, edited, flow: edited ? withEditedText(flow, text) : flow } : [];
  });
}

export interface FolderCase extends Pick<SuiteCase, 'key' | 'testCase'> {
  engine: Planner;
  catalog?: Catalog;
  map?: AppMap;
}

/** `key` is the case's in the ledger, as `caseKeys` gives it. The workspace need not have the case yet. */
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
    async saveFlow(flow, { replay, overwrite, ...knowledge }) {
      const ledger = new Ledger(folder);
      const suite = casesIn(folder, ledger);
      const stored = suite.find((each) => each.key === key);
      refuseOutdated(testCase, stored);
      const others = suite.filter((each) => each.key !== key);
      const name = ledger.cases.get(key)?.name;
      const recipe = {
        ...knowledge,
        testCase,
        map,
        appId: flow.appId,
        includeAssertions: true,
        engine: engine.signature,
      };
      ledger.add({ case: key, name, testCase, provenance: provenanceOf(recipe, flow, catalog), flow });
      const { compare } = new Intl.Collator('en', { numeric: true });
      const entries = [...others, { key, testCase }]
        .toSorted((a, b) => compare(a.key, b.key))
        .map((each) => ({ ...ledger.cases.get(each.key), key: each.key, testCase: each.testCase }));
      // A file that the ledger does not know is replaced, and kept as .bak.
      if (overwrite && name !== undefined) ledger.files.delete(name);
      const { flows } = writeSuite(folder, entries, ledger, overwrite, key);
      const written = flows[entries.findIndex((each) => each.key === key)];
      if (replay && written?.file !== undefined && !written.edited) await keepGreenRecord(written.file, replay);
      return { name: written?.name ?? flow.name, isKept: written?.edited };
    },
  };
}
