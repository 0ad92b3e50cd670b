import { type ErrorCode, MaestroSmithError } from '@maestrosmith/contracts';
import { Ledger, type Passage, placeOfPassage } from './ledger.ts';

export function refuse(message: string, code: ErrorCode = 'VALIDATION_ERROR'): never {
  throw new MaestroSmithError(code, message);
}

/** A user's text, short enough for a message. */
export function quote(text: string): string {
  const line = text.slice(0, 200).replace(/\s+/g, ' ').trim();
  return `"${line.length > 60 ? `${line.slice(0, 57).toWellFormed()}...` : line}"`;
}

const PLACES_SHOWN = 12;

/** Such as "rows 3-9, 14". Other places are named whole, and the first few stand for a long list. */
export function listPlaces(places: string[]): string {
  const runs: { unit: string; from: string; to: string }[] = [];
  for (const place of places) {
    const [, unit = '', number = place.replace(/^at /, '')] = /^(row|line) (\d+)$/.exec(place) ?? [];
    const last = runs.at(-1);
    if (last && unit && Number(number) === Number(last.to) + 1) last.to = number;
    else runs.push({ unit, from: number, to: number });
  }
  const names = runs.map(({ from, to }) => (from === to ? from : `${from}-${to}`));
  const unit = runs[0]?.unit ? `${runs[0].unit}${places.length > 1 ? 's' : ''} ` : '';
  const rest = names.length - PLACES_SHOWN;
  return unit + names.slice(0, PLACES_SHOWN).join(', ') + (rest > 0 ? ` and ${rest} more up to ${names.at(-1)}` : '');
}

/** How the caller's user names a column or a sheet, to end a sentence such as "If that is wrong, ...". */
export interface Advice {
  column(field: string): string;
  sheet: string;
}

const BY_FLAGS: Advice = { column: (field) => `use --column ${field}=HEADER`, sheet: 'use --sheet' };

/** Collects what was skipped or assumed while one file is read. */
export class Report {
  readonly source: string;
  readonly advice: Advice;
  readonly warnings: string[] = [];
  readonly ledger = new Ledger();

  constructor(source: string, advice = BY_FLAGS) {
    this.source = source;
    this.advice = advice;
  }

  /** `place` is such as `sheet "Login", row 7`, or empty for the whole file. */
  warn(place: string, message: string): void {
    this.warnings.push(`${this.at(place)}: ${message}`);
  }

  /** One warning for several rows of a sheet. */
  warnOfEach([first, ...more]: Passage[], message: string): void {
    const likewise = more.length > 0 ? ` Likewise at ${listPlaces(more.map(({ at }) => at))}.` : '';
    if (first) this.warn(placeOfPassage(first), message + likewise);
  }

  at(place: string): string {
    return place ? `${this.source}, ${place}` : this.source;
  }
}
