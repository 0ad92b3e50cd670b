// A record as it is stored.
import { type FlowRecord, flowRecordSchema, parseInput, parseJson } from '@maestrosmith/contracts';

export const MAX_RECORD_BYTES = 8 * 1024 * 1024;

/** Throws for one that is damaged, or of a later version. */
export function parseRecord(text: string, name: string): FlowRecord {
  return parseInput(flowRecordSchema, parseJson(text, name), `${name} is damaged`);
}

/** One line for each command and each element, so that a diff shows what changed. */
export function printRecord(record: FlowRecord): string {
  // The schema puts the keys in one order.
  const { version, commands, screens } = flowRecordSchema.parse(record);
  const list = (lines: string[], indent: string): string =>
    `[${lines.map((line) => `\n${indent}${line}`).join(',')}\n${indent.slice(2)}]`;
  const lineOf = (value: unknown): string => JSON.stringify(value);
  const screenLines = screens.map(
    ({ elements, ...heading }) => `${lineOf(heading).slice(0, -1)},"elements":${list(elements.map(lineOf), '    ')}}`,
  );
  return `{"version":${version},"commands":${list(commands.map(lineOf), '  ')},"screens":${list(screenLines, '  ')}}\n`;
}
