import { MaestroSmithError } from '@maestrosmith/contracts';

export function numberOf(flag: string, given: string | undefined, least: number, most: number): number | undefined {
  if (given === undefined) return undefined;
  if (/^\d+$/.test(given) && Number(given) >= least && Number(given) <= most) return Number(given);
  throw new MaestroSmithError('VALIDATION_ERROR', `${flag} takes a number from ${least} to ${most}.`);
}
