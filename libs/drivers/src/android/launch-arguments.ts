import type { Launch } from '@maestrosmith/runtime';

function flagOf(value: string | number | boolean, hasDoubles: boolean): string {
  if (typeof value === 'string') return '--es';
  if (typeof value === 'boolean') return '--ez';
  if (!Number.isSafeInteger(value)) return hasDoubles ? '--ed' : '--ef';
  return value === (value | 0) ? '--ei' : '--el';
}

/** The words that give `am start` a flow's `arguments` as typed extras. It has doubles from Android 13. */
export function intentExtras(values: Launch['arguments'], hasDoubles: boolean): string[] {
  return Object.entries(values).flatMap(([name, value]) => [flagOf(value, hasDoubles), name, String(value)]);
}
