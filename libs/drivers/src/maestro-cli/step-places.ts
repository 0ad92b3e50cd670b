import type { StepPlace } from '@maestrosmith/contracts';
import { type Command, type Fields, type FlowFile, LineIndex } from '@maestrosmith/flow';
import type { FlowJob } from '@maestrosmith/runtime';

/** How Maestro's description of a command starts. A command that is not listed may have any. */
const OPENINGS: Record<string, RegExp | undefined> = {
  launchApp: /^Launch /,
  tapOn: /^(?:Tap|Double tap) /,
  doubleTapOn: /^Double tap /,
  longPressOn: /^Long press /,
  assertVisible: /^Assert /,
  assertNotVisible: /^Assert /,
  assertTrue: /^Assert /,
  inputText: /^Input text /,
  runFlow: /^Run /,
  runScript: /^Run /,
  repeat: /^Repeat /,
  retry: /^Retry /,
};

interface Listed {
  command: Command;
  in: FlowFile;
}

function commandsIn(fields: Fields | undefined, key: string): Command[] {
  return (fields?.list(key) ?? []).filter((item) => typeof item === 'object' && 'nameNode' in item);
}

/** Maestro's log has no line numbers, so they come from following it along the commands of a flow or a block. */
export class Cursor {
  private readonly job: FlowJob;
  private readonly listed: Listed[];
  private readonly closingHookAt: number;
  private next = 0;

  /** Without a `block`, the commands are those of the file, with its hooks. */
  constructor(job: FlowJob, file: FlowFile, block?: Command[]) {
    const { header, commands } = file.flow;
    const body = block ?? [...commandsIn(header, 'onFlowStart'), ...commands];
    this.job = job;
    this.closingHookAt = body.length;
    this.listed = [...body, ...(block ? [] : commandsIn(header, 'onFlowComplete'))].map((command) => ({
      command,
      in: file,
    }));
  }

  /** The place of the step that Maestro has started, and the cursor for the steps inside it. It wraps round, for loops. */
  advance(
    description: string,
  ): { command: Command; place: Omit<StepPlace, 'step' | 'depth'>; inside?: Cursor } | undefined {
    const found = [...this.listed.slice(this.next), ...this.listed.slice(0, this.next)].find(({ command }) => {
      const label = command.args.text('label');
      return label === description || (OPENINGS[command.name]?.test(description) ?? label === undefined);
    });
    if (!found) return undefined;
    this.next = this.listed.indexOf(found) + 1;
    const { command, in: file } = found;
    const { line } = new LineIndex(file.flow.source).positionOf(command.node.start);
    const subflow = this.job.library.subflowOf(file, command);
    const block = command.args.has('commands') ? commandsIn(command.args, 'commands') : undefined;
    return {
      command,
      place: { command: command.name, description, file: this.job.nameOf(file.file), line },
      inside: subflow ? new Cursor(this.job, subflow) : block && new Cursor(this.job, file, block),
    };
  }

  /** After a failure Maestro goes on with `onFlowComplete`, or with the next attempt. */
  skipRest(): void {
    this.next = this.next > this.closingHookAt ? 0 : this.closingHookAt;
  }
}
