import type { StepPlace } from '@maestrosmith/contracts';
import { type Command, type FileTree, type FlowFile, FlowLibrary, LineIndex, relativeName } from '@maestrosmith/flow';

export interface PlacedCommand {
  file: FlowFile;
  command: Command;
}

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
  private readonly library: FlowLibrary;

  constructor(tree: FileTree, root: string, file: string) {
    const library = new FlowLibrary(tree);
    this.root = root;
    this.library = library;
    this.main = library.load(file);
    this.files = includedBy(library, this.main);
  }

  relativeNameOf({ file }: FlowFile): string {
    return relativeName(this.root, file);
  }

  named(name: string): FlowFile | undefined {
    return this.files.find((file) => this.relativeNameOf(file) === name);
  }

  /** Each command once, in the order in which a run first comes to it. */
  inOrder(): Command[] {
    const seen = new Set<FlowFile>();
    const commandsOf = (file: FlowFile | undefined): Command[] => {
      if (!file || seen.has(file)) return [];
      seen.add(file);
      const { allCommands, header } = file.flow;
      const cleanUp = header?.get('onFlowComplete')?.node;
      const isCleanUp = ({ node }: Command): number =>
        Number(!!cleanUp && node.start >= cleanUp.start && node.end <= cleanUp.end);
      return allCommands
        .toSorted((a, b) => isCleanUp(a) - isCleanUp(b))
        .flatMap((command) => [command, ...commandsOf(this.library.subflowOf(file, command))]);
    };
    return commandsOf(this.main);
  }

  commandAt(place: StepPlace): PlacedCommand | undefined {
    const file = this.named(place.file);
    const lines = new LineIndex(file?.flow.source ?? '');
    const [command, twin] =
      file?.flow.allCommands.filter(
        ({ name, nameNode }) => name === place.command && lines.positionOf(nameNode.start).line === place.line,
      ) ?? [];
    return file && command && !twin ? { file, command } : undefined;
  }
}
