import { type ErrorCode, MaestroSmithError } from '@maestrosmith/contracts';

export function refuse(message: string, code: ErrorCode = 'VALIDATION_ERROR'): never {
  throw new MaestroSmithError(code, message);
}

/** A user's text, short enough for a message. */
export function quote(text: string): string {
  const line = text.slice(0, 200).replace(/\s+/g, ' ').trim();
  return `"${line.length > 60 ? `${line.slice(0, 57).toWellFormed()}...` : line}"`;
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

  constructor(source: string, advice = BY_FLAGS) {
    this.source = source;
    this.advice = advice;
  }

  /** `place` is such as `sheet "Login", row 7`, or empty for the whole file. */
  warn(place: string, message: string): void {
    this.warnings.push(`${this.at(place)}: ${message}`);
  }

  at(place: string): string {
    return place ? `${this.source}, ${place}` : this.source;
  }
}
