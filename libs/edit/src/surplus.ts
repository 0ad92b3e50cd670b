/** The items that are left when each of `others` has taken one like it away. */
export function surplus(items: string[], others: string[]): string[] {
  const spare = new Map<string, number>();
  for (const other of others) spare.set(other, (spare.get(other) ?? 0) + 1);
  return items.filter((item) => {
    const left = spare.get(item) ?? 0;
    spare.set(item, left - 1);
    return left <= 0;
  });
}
