export function median(values: number[]): number {
  return values.toSorted((a, b) => a - b)[values.length >> 1] ?? NaN;
}

/** Runs the contenders in turn, round after round, and gives each one's median in ms. The first round only warms up. */
export async function race<Name extends string>(
  rounds: number,
  contenders: Record<Name, () => unknown>,
): Promise<Record<Name, number>> {
  const times = Object.entries<() => unknown>(contenders).map(([name, run]) => ({ name, run, taken: [] as number[] }));
  for (let round = 0; round <= rounds; round++) {
    for (const { run, taken } of times) {
      const start = performance.now();
      await run();
      if (round > 0) taken.push(performance.now() - start);
    }
  }
  return Object.fromEntries(times.map(({ name, taken }) => [name, median(taken)])) as Record<Name, number>;
}
