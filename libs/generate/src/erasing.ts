// Maestro can only press backspace, which takes what is left of the caret, and a tap puts the caret in the middle of a
// long text. So such a text goes in rounds of a tap and backspaces.
import type { PlainCommand } from '@maestrosmith/flow';

const DEFAULT_ERASE = 50;

export function backspaces(length: number): PlainCommand {
  return length > DEFAULT_ERASE ? { eraseText: length } : 'eraseText';
}

export function repeated(times: number, commands: PlainCommand[]): PlainCommand {
  return { repeat: { times, commands } };
}
