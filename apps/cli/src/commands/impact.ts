import { realpathSync } from 'node:fs';
import path from 'node:path';
import { type AffectedFlow, type Break, type Impact, MAX_FLOW_CHARS } from '@maestrosmith/contracts';
import { writeChanges } from '@maestrosmith/heal';
import { withFileErrors, readInput, whyNotWritable, type WritableFiles, writeOutput } from '@maestrosmith/project';
import { MAX_REGISTRY_BYTES, readRegistry, type Registry } from '@maestrosmith/registry';
import { impactOf, RegistryChange } from '@maestrosmith/suite';
import { flowsAt } from '../flow-folder.ts';
import { noteHeals } from '../suite/manage.ts';
import { asLines, count, type Outcome } from '../terminal.ts';

export interface ImpactOptions {
  from: string;
  to: string;
  write?: boolean;
  patch?: boolean;
}

function read(file: string): Registry {
  return readRegistry(readInput(file, MAX_REGISTRY_BYTES), file);
}

function describeBreak({ via, hook, definedAt, message, mended, ...at }: Break): string {
  const chain = [...via, at].map(({ file, line }) => `${file}:${line}`).join(' > ');
  const asides = [hook && `in ${hook}`, definedAt && `set at ${definedAt.file}:${definedAt.line}`].filter(Boolean);
  return `  ${chain}${asides.length > 0 ? ` (${asides.join(', ')})` : ''}  ${message}${mended ? ' [in the diff]' : ''}`;
}

function describeFlow({ file, subflow, breaks }: AffectedFlow): string[] {
  return [subflow ? `${file} (sub-flow)` : file, ...breaks.map(describeBreak)];
}

function summaryOf({ flowCount, affected, diff }: Impact, applied: boolean): string {
  const mended = affected.filter((flow) => flow.mended).length;
  const left = affected.length - mended;
  return [
    `${count(flowCount, 'flow')}: ${affected.length} affected.`,
    ...(diff
      ? [applied ? `Wrote the diff, which fixed ${mended}.` : `--write applies the diff, which fixes ${mended}.`]
      : []),
    ...(left > 0 ? [`Fix ${left} by hand, or try "heal".`] : []),
  ].join(' ');
}

export async function impact(folder: string, options: ImpactOptions): Promise<Outcome> {
  const [older, newer] = [read(options.from), read(options.to)];
  const flows = flowsAt(folder);
  const { tree, root } = flows;
  const realPath = (file: string): string => withFileErrors('read', file, () => realpathSync(file));
  const disk: WritableFiles = { tree, root, realPath, write: writeOutput };
  const scope = { folders: [root], approvedFiles: [] };
  const { changes, ...found } = await impactOf(new RegistryChange(older, newer), {
    ...flows,
    whyNotWritable(name, source) {
      const file = path.resolve(root, name);
      if (whyNotWritable(disk, scope, file)) return `it is outside ${folder}, or in the app's lib/. Change it by hand`;
      const isUtf8 = Buffer.from(source).equals(tree.read(file, MAX_FLOW_CHARS));
      return isUtf8 ? undefined : 'it is not UTF-8. Save it as UTF-8';
    },
  });
  const applied = options.write === true && changes.length > 0;
  if (applied) {
    writeChanges(disk, scope, changes);
    await noteHeals(root, changes);
  }

  if (older.appId && newer.appId && older.appId !== newer.appId)
    found.warnings.unshift(`The registries are of two apps, ${older.appId} and ${newer.appId}.`);
  const lines = [
    ...found.affected.flatMap(describeFlow),
    ...(found.diff ? ['', ...found.diff.split(/\r?\n/)] : []),
    summaryOf(found, applied),
  ];
  return {
    ok: found.affected.every(({ mended }) => mended && applied),
    json: { ...found, applied },
    text: options.patch ? found.diff : asLines(lines),
    notes: found.warnings.map((warning) => `warning: ${warning}`),
  };
}
