import { existsSync, readFileSync, rmSync } from 'node:fs';
import path from 'node:path';
import { type GeneratedFlow, placeOfStep } from '@maestrosmith/contracts';
import { withFileErrors, writeKeepingOld, writeOutput } from '@maestrosmith/project';
import { accountOfText, digestOf, layOutSuite, SUMMARY_FILE, withEditedText } from '@maestrosmith/suite';
import type { Ledger } from './ledger.ts';
import type { KeyedEntry } from './make-suite.ts';

export interface WrittenFlow extends GeneratedFlow {
  file?: string;
  /** A person or a heal has changed the file, and `yaml` is their version. */
  edited?: boolean;
}

export interface WrittenSuite {
  flows: WrittenFlow[];
  /** Files that were edited and have a new version too, which is beside them. */
  conflicts: string[];
  notes: string[];
}

/** Git on Windows changes line ends, which is no edit. */
export function textDigest(text: string): string {
  return digestOf(text.replace(/^\uFEFF|\r(?=\n)/g, ''));
}

function asEdited(generated: GeneratedFlow, yaml: string): WrittenFlow {
  const flow = withEditedText(generated, yaml);
  // What the app was just seen to do is news, though it is no verdict on this text.
  const seen = (generated.cached ? [] : generated.mismatches).map(
    ({ order, text, reason }) =>
      `${placeOfStep(order, generated.steps)}: The generated flow, which this edited file replaces, is a mismatch at "${text}". ${reason}`,
  );
  return { ...flow, warnings: [...flow.warnings, ...seen], edited: true };
}

/**
 * Writes the workspace, and never over somebody's work unless `overwrite` says so. With `onlyKey`, it writes that case's
 * flow, the sub-flows that this calls, and the summary.
 */
export function writeSuite(
  folder: string,
  entries: KeyedEntry[],
  ledger: Ledger,
  overwrite: boolean,
  onlyKey?: string,
): WrittenSuite {
  const onDisk = (name: string): string | undefined => {
    const file = path.join(folder, name);
    return existsSync(file) ? withFileErrors('read', file, () => readFileSync(file, 'utf8')) : undefined;
  };
  const isEdited = (name: string, text = onDisk(name)): boolean =>
    text !== undefined && textDigest(text) !== ledger.files.get(name);
  const keys = new Set(entries.map(({ key }) => key));
  const orphans = [...ledger.cases.values()].flatMap(({ case: key, name }) =>
    !keys.has(key) && name && onDisk(name) !== undefined ? name : [],
  );
  const isFilledIn = (name: string, text = onDisk(name)): boolean =>
    isEdited(name, text) && accountOfText(text ?? '').unresolved.length === 0;
  const workspace = layOutSuite(entries, orphans, isFilledIn);
  const flowNames = new Set(workspace.flows.map((flow) => flow?.name));
  const unverified = new Set(workspace.flows.flatMap((flow) => (flow && !flow.verified ? flow.name : [])));
  const written: WrittenSuite = {
    flows: [],
    conflicts: [],
    notes: orphans.map((name) => `${name}: its case is no longer in the suite. Delete the file if it is not wanted.`),
  };
  const theirs = new Map<string, string>();
  // A flow loses a tag once its sub-flow is written, which is no news for somebody who has edited it.
  let whileUnwritten: Map<string, string> | undefined;
  const isOnlyRetagged = (name: string): boolean => {
    whileUnwritten ??= layOutSuite(entries, orphans).files;
    return flowNames.has(name) && ledger.files.get(name) === textDigest(whileUnwritten.get(name) ?? '');
  };

  /** Over a file that holds nobody's edit. */
  function replace(name: string, content: string): void {
    const file = path.join(folder, name);
    if (!ledger.verifiedFiles.has(name) || !unverified.has(name)) return writeOutput(file, content);
    const backup = writeKeepingOld(file, content);
    if (backup)
      written.notes.push(`${name}: it was verified, and its new version is not. The verified one is kept as ${backup}`);
  }

  function put(name: string, content: string): void {
    const [file, current, digest] = [path.join(folder, name), onDisk(name), textDigest(content)];
    const isKnown = ledger.files.has(name);
    if (
      current === undefined ||
      !isEdited(name, current) ||
      textDigest(current) === digest ||
      (name === SUMMARY_FILE && isKnown)
    ) {
      if (current === undefined || textDigest(current) !== digest) replace(name, content);
    } else if (!flowNames.has(name) && name !== SUMMARY_FILE) {
      // A team's settings and sub-flows come before whatever would be generated for them.
      return;
    } else if (ledger.files.get(name) === digest || isOnlyRetagged(name)) theirs.set(name, current);
    else if (isKnown && !overwrite) {
      writeOutput(`${file}.new`, content);
      theirs.set(name, current);
      written.conflicts.push(file);
      written.notes.push(
        `${name}: it was edited, and its case or widgets have changed too. It is kept. Merge ${name}.new into it and delete that, or pass --overwrite.`,
      );
    } else {
      written.notes.push(`${name}: its earlier content is kept as ${writeKeepingOld(file, content)}`);
      rmSync(`${file}.new`, { force: true });
    }
    // Until somebody has dealt with the new version, it is still news.
    const isPending = theirs.has(name) && ledger.files.get(name) === digest && existsSync(`${file}.new`);
    if (isPending && overwrite) {
      written.notes.push(`${name}: its earlier content is kept as ${writeKeepingOld(file, content)}`);
      rmSync(`${file}.new`);
      theirs.delete(name);
    } else if (isPending) {
      written.conflicts.push(file);
      written.notes.push(`${name}: ${name}.new is still to be merged into it and deleted.`);
    }
    ledger.files.set(name, digest);
  }

  const only = workspace.flows[entries.findIndex(({ key }) => key === onlyKey)];
  const isLeft = (name: string): boolean =>
    only !== undefined &&
    name !== only.name &&
    (flowNames.has(name) || (onDisk(name) !== undefined && !only.yaml.includes(name)));
  // A step file is the team's. Only a copy of the gateway's is written, and renewed while nobody has changed it.
  for (const [name, content] of workspace.stepFiles) {
    if (isEdited(name) || isLeft(name)) continue;
    if (onDisk(name) !== content) writeOutput(path.join(folder, name), content);
    ledger.files.set(name, textDigest(content));
  }
  for (const [name, content] of workspace.files) {
    if (name === SUMMARY_FILE) continue;
    if (!isLeft(name)) put(name, content);
    else if (isEdited(name)) theirs.set(name, onDisk(name) ?? '');
  }
  const flows = workspace.flows.map((flow) => {
    const edited = flow && theirs.get(flow.name);
    return flow && edited !== undefined ? asEdited(flow, edited) : flow;
  });
  put(SUMMARY_FILE, workspace.summaryOf(flows));

  for (const [at, { key }] of entries.entries()) {
    const [flow, made] = [flows[at], ledger.cases.get(key)];
    if (!flow) continue;
    if (made) made.name = flow.name;
    written.flows.push({ ...flow, file: path.join(folder, flow.name) });
  }
  ledger.compact();
  return written;
}
