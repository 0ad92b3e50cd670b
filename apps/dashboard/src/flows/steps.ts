/** A warning about one step starts with its number. Those about none of these steps are under `undefined`. */
export function warningsByStep(warnings: string[], steps: { order: number }[]): Map<number | undefined, string[]> {
  const placed = new Map<number | undefined, string[]>();
  for (const warning of warnings) {
    const [, number, rest = ''] = /^Step (-?[\d.]+)(?:: (.*))?/s.exec(warning) ?? [];
    const order = steps.find((step) => step.order === Number(number))?.order;
    placed.set(order, [...(placed.get(order) ?? []), (order !== undefined && rest) || warning]);
  }
  return placed;
}
