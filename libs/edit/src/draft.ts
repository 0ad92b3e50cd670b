import type { FailureContext } from '@maestrosmith/contracts';
import {
  applyEdits,
  type Command,
  isError,
  OverlappingEditsError,
  type ParsedFlow,
  parseFlow,
  type TextEdit,
} from '@maestrosmith/flow';
import { type DraftContext, idsIn } from '@maestrosmith/generate';
import type { Catalog } from '@maestrosmith/registry';
import { inventedIds } from './edit-checks.ts';
import { describe, lineOf, plain } from './flow-index.ts';
import { idleChecks } from './idle-checks.ts';
import { Refusal, refuse } from './refusal.ts';

/** Edits of the flow's text as it is now, and what they do in plain words. */
export interface Change {
  edits: TextEdit[];
  said: string;
}

/** What has become of each command. One that was removed, or moved, is left out. */
function successorsOf(before: ParsedFlow, edits: TextEdit[], after: ParsedFlow): Map<Command, Command> {
  const byStart = new Map(after.allCommands.map((command) => [command.node.start, command]));
  const waiting = edits.toSorted((a, b) => b.start - a.start || b.end - a.end);
  const successors = new Map<Command, Command>();
  let shift = 0;
  for (const command of before.allCommands.toSorted((a, b) => a.node.start - b.node.start)) {
    const at = command.node.start;
    for (let edit = waiting.at(-1); edit && edit.end <= at; edit = waiting.at(-1)) {
      shift += edit.text.length - (edit.end - edit.start);
      waiting.pop();
    }
    const next = waiting.at(-1);
    const isGone = next !== undefined && (next.start < at || (next.start === at && next.text === ''));
    const successor = isGone ? undefined : byStart.get(at + shift);
    if (successor) successors.set(command, successor);
  }
  return successors;
}

function spliced(source: string, edits: TextEdit[]): string {
  try {
    return applyEdits(source, edits);
  } catch (error) {
    if (!(error instanceof OverlappingEditsError)) throw error;
    return refuse('It would change one command twice. Give an order for each change.');
  }
}

/** A flow being edited, with a plain-words record of each change. */
export class Draft {
  flow: ParsedFlow;
  /** The flow as its author saw it. Line and step numbers of an instruction, and of the record, are its. */
  readonly original: ParsedFlow;
  readonly catalog: Catalog | undefined;
  readonly failure: FailureContext | undefined;
  changes: string[] = [];
  warnings: string[] = [];
  /** What the last order was about, for an "it" in the next. */
  subject: Command[] = [];
  /** The author's command for each that the flow still has. */
  private origins: Map<Command, Command>;

  constructor(yaml: string, catalog: Catalog | undefined, failure: FailureContext | undefined) {
    this.original = this.flow = parseFlow(yaml);
    this.origins = new Map(this.flow.allCommands.map((command) => [command, command]));
    this.catalog = catalog;
    this.failure = failure;
  }

  /** What the pipeline may know of this flow. */
  draftContext(): DraftContext {
    const words = [this.flow.header?.text('name') ?? '', ...new Set(idsIn(this.flow))];
    return { catalog: this.catalog, context: words.join(' ') };
  }

  /** Does some work whole, or not at all. Gives the reason in the second case. */
  async transact(work: () => void | Promise<void>): Promise<Refusal | undefined> {
    const { flow, changes, warnings, subject, origins } = this;
    this.warnings = [...warnings];
    try {
      await work();
      if (this.flow === flow) return undefined;
      const [invented] = inventedIds(this.flow, flow, this.catalog);
      if (invented !== undefined) this.refuseId(plain(invented));
      const [idle] = idleChecks(this.flow, flow);
      return idle === undefined ? undefined : refuse(`${idle} Say what the screen has to show.`);
    } catch (error) {
      Object.assign(this, { flow, changes, warnings, subject, origins });
      if (error instanceof Refusal) return error;
      throw error;
    }
  }

  refuseId(id: string): never {
    if (!this.catalog) refuse(`There is no registry to confirm the id "${id}". Sync or pass one.`);
    const near = this.catalog.closestId(id);
    return refuse(
      `The registry has no id "${id}".${near ? ` Did you mean "${near}"?` : ' Sync it if the widget is new.'}`,
    );
  }

  /** What has become of some of the author's commands. */
  current(originals: Command[]): Command[] {
    const wanted = new Set(originals);
    return [...this.origins].flatMap(([command, origin]) => (wanted.has(origin) ? command : []));
  }

  /** Nothing for a command that the instruction has added. */
  lineOf(command: Command): number | undefined {
    const origin = this.origins.get(command);
    return origin && lineOf(this.original, origin);
  }

  place(command: Command): string {
    const line = this.lineOf(command);
    return describe(this.flow, command) + (line === undefined ? '' : ` (line ${line})`);
  }

  /** Makes all the changes at once, so that the flow is read once, however many they are. */
  apply(given: Change[]): void {
    const { flow } = this;
    const changes = given.filter(({ edits }) =>
      edits.some(({ start, end, text }) => flow.source.slice(start, end) !== text),
    );
    if (changes.length === 0) return;
    const edits = changes.flatMap((change) => change.edits);
    const next = parseFlow(spliced(flow.source, edits));
    const had = flow.findings.filter(isError).map(({ message }) => message);
    const errors = next.findings.filter(isError).map(({ message }) => message);
    if (errors.length > had.length || !next.body) {
      const known = new Set(had);
      refuse(`It would make the flow invalid. ${errors.find((message) => !known.has(message)) ?? errors[0]}`);
    }
    const successors = successorsOf(flow, edits, next);
    const origins = new Map<Command, Command>();
    for (const [command, successor] of successors) {
      const origin = this.origins.get(command);
      if (origin) origins.set(successor, origin);
    }
    this.origins = origins;
    this.subject = this.subject.flatMap((command) => successors.get(command) ?? []);
    this.flow = next;
    this.changes = [...this.changes, ...changes.map(({ said }) => said)];
  }
}
