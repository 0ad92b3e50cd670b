/** In characters of YAML, which take about 3 ms a thousand. Work on no more than this is over in a tenth of a second. */
export const LIGHT = 20_000;
/** What a value, such as a widget or a part of a step, weighs beside its text. */
export const PER_VALUE = 40;

/** Roughly how much there is to work on. It stops counting once that is more than light. */
export function weightOf(value: unknown): number {
  if (typeof value === 'string') return PER_VALUE + value.length;
  if (value instanceof Uint8Array) return value.length;
  if (typeof value !== 'object' || value === null) return 0;
  let weight = PER_VALUE;
  for (const part of value instanceof Map || value instanceof Set ? value : Object.values(value)) {
    weight += weightOf(part);
    if (weight > LIGHT) break;
  }
  return weight;
}

export function isHeavy(value: unknown, widgetCount = 0): boolean {
  return weightOf(value) + widgetCount * PER_VALUE > LIGHT;
}
