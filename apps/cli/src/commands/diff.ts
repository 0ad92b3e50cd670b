import { readInput } from '@maestrosmith/project';
import {
  diffRegistries,
  MAX_REGISTRY_BYTES,
  readRegistry,
  type Registry,
  type RenameEvidence,
  type Widget,
} from '@maestrosmith/registry';
import { asLines, count, type Outcome } from '../terminal.ts';

const NAME_LIKENESS: Record<RenameEvidence['name'], string> = {
  'same-words': 'same words',
  respelt: 'name respelt',
  'screen-prefix': "same name but for the screen's",
  different: 'another name',
};

function read(file: string): Registry {
  return readRegistry(readInput(file, MAX_REGISTRY_BYTES), file);
}

function placeOf({ file, line, screen }: Widget): string {
  return `${file}${line === undefined ? '' : `:${line}`}${screen ? ` (${screen})` : ''}`;
}

function describeEvidence(evidence: RenameEvidence): string {
  const known = (['label', 'kind', 'screen', 'file'] as const).filter((trait) => evidence[trait] !== 'unknown');
  return [
    NAME_LIKENESS[evidence.name],
    ...known.map((trait) => `${evidence[trait]} ${trait}`),
    ...(evidence.linesApart === undefined ? [] : [`${count(evidence.linesApart, 'line')} apart`]),
  ].join(', ');
}

export function diff(oldFile: string, newFile: string): Outcome {
  const [older, newer] = [read(oldFile), read(newFile)];
  const changes = diffRegistries(older, newer);
  const text = asLines([
    ...changes.added.map((widget) => `added    ${widget.eventName}  ${placeOf(widget)}`),
    ...changes.removed.map((widget) => `removed  ${widget.eventName}  ${placeOf(widget)}`),
    ...changes.moved.map(({ from, to }) => `moved    ${to.eventName}  ${placeOf(from)} -> ${placeOf(to)}`),
    ...changes.renamed.map(
      ({ from, to, evidence }) =>
        `renamed  ${from.eventName} -> ${to.eventName}  ${placeOf(to)}  [${describeEvidence(evidence)}]`,
    ),
    Object.entries(changes.summary)
      .map(([change, amount]) => `${amount} ${change}`)
      .join(', '),
  ]);
  const otherApp = older.appId && newer.appId && older.appId !== newer.appId;
  const notes = otherApp ? [`warning: the registries are of two apps, ${older.appId} and ${newer.appId}`] : [];
  return { ok: true, json: changes, text, notes };
}
