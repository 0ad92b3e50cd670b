/** Gives each wanted file name, or the first of `name_2`, `name_3`, ... that it has not given yet. */
export function nameGiver(reserved: Iterable<string> = []): (wanted: string) => string {
  const taken = new Set(reserved);
  // So that a thousand cases of one title do not each count up from 2.
  const counts = new Map<string, number>();
  return (wanted) => {
    let chosen = wanted;
    let count = counts.get(wanted) ?? 1;
    while (taken.has(chosen)) chosen = wanted.replace(/(\.yaml)?$/, `_${++count}$1`);
    counts.set(wanted, count);
    taken.add(chosen);
    return chosen;
  };
}
