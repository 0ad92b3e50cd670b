import { FlowLibrary, markedText, memoryPath, memoryTree, parseFlow } from '@maestrosmith/flow';
import { whyInvalid } from '@maestrosmith/runtime';

/** The sub-flows of a workspace, and the files that they call, by their paths in it. */
export type Subflows = ReadonlyMap<string, string>;

/** Whether a person or another case has given a sub-flow its steps. */
export function isWritten(yaml: string | undefined): boolean {
  return yaml !== undefined && parseFlow(yaml).allCommands.every((command) => markedText(command) === undefined);
}

/** Why a sub-flow cannot be run with these others, if it cannot. That holds up only the cases that need it. */
export function faultOf(file: string, subflows: Subflows): string | undefined {
  const library = new FlowLibrary(memoryTree(Object.fromEntries(subflows)));
  return whyInvalid(library, library.load(memoryPath(file)), file);
}
