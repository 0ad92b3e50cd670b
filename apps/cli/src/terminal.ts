/** What a command knows of the process around it. */
export interface Terminal {
  env: Record<string, string | undefined>;
  out(text: string): void;
  err(text: string): void;
  /** The width of standard error, when a person is watching it. */
  columns?: number;
  /** From its first use, Ctrl-C fires the signal and no longer ends the process at once. */
  interruption?(): AbortSignal;
  /** Puts a yes-or-no question, when a person is there to answer it. */
  confirm?(question: string): Promise<boolean>;
}

/** What a command has to say: the same thing for a program and for a person. */
export interface Outcome {
  /** False when the answer is no, which exits with 1. */
  ok: boolean;
  json: object;
  text: string;
  /** For standard error. */
  notes?: string[];
  /** For a command that goes on after it has answered. */
  done?: Promise<void>;
}

export function count(amount: number, noun: string): string {
  return `${amount} ${noun}${amount === 1 ? '' : 's'}`;
}

export function toJson(value: object): string {
  return `${JSON.stringify(value, null, 2)}\n`;
}

export function asLines(lines: string[]): string {
  // Messages quote users' text, which must not drive the terminal.
  return lines.map((line) => `${line.replace(/[\x00-\x08\x0b-\x1f\x7f-\x9f]/g, '\uFFFD')}\n`).join('');
}
