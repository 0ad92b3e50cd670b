import { MaestroSmithError } from '@maestrosmith/contracts';

/** A name becomes a path, and comes from a committed ledger, a gateway or a person. */
export const FLOW_FILE_NAME = /^[^/\\.][^/\\]*\.yaml$/;
const NOT_ON_WINDOWS = /[<>:"|?*\p{Cc}]/u;
const MAX_NAME_BYTES = 200;
const WORKSPACE_FILE = 'config.yaml';

/** Names that differ only in letter case are one file on macOS and Windows. */
function fileKey(name: string): string {
  return name.normalize('NFC').toLowerCase();
}

/** Gives each wanted file name, or the first of `name_2`, `name_3`, ... that it has not given yet. */
export function nameGiver(reserved: Iterable<string> = []): (wanted: string) => string {
  const taken = new Set([WORKSPACE_FILE, ...reserved].map(fileKey));
  // So that a thousand cases of one title do not each count up from 2.
  const counts = new Map<string, number>();
  return (wanted) => {
    let chosen = wanted;
    let count = counts.get(wanted) ?? 1;
    while (taken.has(fileKey(chosen))) chosen = wanted.replace(/(\.yaml)?$/, `_${++count}$1`);
    counts.set(wanted, count);
    taken.add(fileKey(chosen));
    return chosen;
  };
}

/** A person may leave `.yaml` out. */
export function withEnding(name: string): string {
  return /\.ya?ml$/.test(name) ? name : `${name}.yaml`;
}

/** The name that a person asks for, with its ending. `others` are the names of the suite's other flows. */
export function chosenName(given: string, others: Iterable<string>): string {
  const name = withEnding(given.trim().replace(/\.yml$/, ''));
  if (!FLOW_FILE_NAME.test(name) || NOT_ON_WINDOWS.test(name) || Buffer.byteLength(name) > MAX_NAME_BYTES)
    throw new MaestroSmithError(
      'VALIDATION_ERROR',
      `"${given}" cannot name a flow. Give a short file name with no folder, such as sign_in.yaml.`,
    );
  if (nameGiver(others)(name) !== name)
    throw new MaestroSmithError('CONFLICT', `The suite already has a ${name}. Choose another name.`);
  return name;
}
