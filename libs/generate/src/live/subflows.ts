import { markedText, parseFlow } from '@maestrosmith/flow';

/** The sub-flows of a workspace, and the files that they call, by their paths in it. */
export type Subflows = ReadonlyMap<string, string>;

/** Whether a person or another case has given a sub-flow its steps. */
export function isWritten(yaml: string | undefined): boolean {
  return yaml !== undefined && parseFlow(yaml).allCommands.every((command) => markedText(command) === undefined);
}
