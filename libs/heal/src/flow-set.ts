import type { StepPlace } from '@maestrosmith/contracts';
import { type Command, type FileTree, type FlowFile, FlowLibrary, LineIndex, relativeName } from '@maestrosmith/flow';

/** A flow and all that it includes, itself first. */
export function includedBy(library: FlowLibrary, main: FlowFile): FlowFile[] {
  const files = new Set([main]);
  for (const file of files)
    for (const command of file.flow.allCommands) files.add(library.subflowOf(file, command) ?? main);
  return [...files];
}

/** A flow with its sub-flows, by the names that reports give them. */
export class FlowSet {
  readonly main: FlowFile;
  readonly files: FlowFile[];
  private readonly root: string;

  constructor(tree: FileTree, root: string, file: string) {
    const library = new FlowLibrary(tree);
    this.root = root;
    this.main = library.load(file);
    this.files = includedBy(library, this.main);
  }

  relativeNameOf({ file }: FlowFile): string {
    return relativeName(this.root, file);
  }

  named(name: string): FlowFile | undefined {
    return this.files.find((file) => this.relativeNameOf(file) === name);
  }

  commandAt(place: StepPlace): { file: FlowFile; command: Command } | undefined {
    const file = this.named(place.file);
    const lines = new LineIndex(file?.flow.source ?? '');
    const [command, twin] =
      file?.flow.allCommands.filter(
        ({ name, nameNode }) => name === place.command && lines.positionOf(nameNode.start).line === place.line,
      ) ?? [];
    return file && command && !twin ? { file, command } : undefined;
  }
}
