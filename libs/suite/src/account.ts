import { type GeneratedFlow, placeOfStep, type UnresolvedStep } from '@maestrosmith/contracts';
import {
  calledFiles,
  commandNames,
  LineIndex,
  markedText,
  MARKER_CONDITION,
  parseFlow,
  type QuotedStep,
  quotedSteps,
  stepOfMarker,
  type TextOfFile,
  unfinishedFiles,
  waivedSteps,
} from '@maestrosmith/flow';

/** What is said of one exact text. */
export type Account = Pick<GeneratedFlow, 'verdict' | 'verified' | 'mismatches' | 'unresolved' | 'steps' | 'warnings'>;

const NEVER_AUTOMATED = 'It was never automated. Put its commands in the place of the marker.';

/** One for each marker. Where the generator wrote that marker, its reason still holds. */
function gapsIn(yaml: string, steps: QuotedStep[], earlier: UnresolvedStep[]): UnresolvedStep[] {
  if (!yaml.includes(MARKER_CONDITION)) return [];
  const lines = new LineIndex(yaml);
  const unclaimed = [...earlier];
  return parseFlow(yaml).allCommands.flatMap((command) => {
    const text = markedText(command);
    if (text === undefined) return [];
    const order = stepOfMarker(text, lines.positionOf(command.node.start).line, steps)?.order ?? 0;
    const alike = unclaimed.filter((gap) => gap.text === text);
    const known = alike.find((gap) => gap.order === order) ?? alike[0];
    if (known) unclaimed.splice(unclaimed.indexOf(known), 1);
    return known ?? { order, text, reason: NEVER_AUTOMATED };
  });
}

/** What its header says that it does not check, such as "steps 2, 3". */
export function notCheckedBy(yaml: string): string | undefined {
  return yaml.includes('notChecked') ? parseFlow(yaml).header?.fields('properties')?.text('notChecked') : undefined;
}

/**
 * Of a text that was never replayed, which is at best a draft. `earlier` is what was unresolved in the text that it
 * came from, and `outside` what is missing in the files that it calls.
 */
export function accountOfText(yaml: string, earlier: UnresolvedStep[] = [], outside: UnresolvedStep[] = []): Account {
  const quoted = quotedSteps(yaml);
  const unresolved = [...outside, ...gapsIn(yaml, quoted, earlier)];
  const waived = waivedSteps(notCheckedBy(yaml));
  const steps = quoted.map(
    ({ line: _line, endLine: _endLine, notChecked: _notChecked, ...step }): Account['steps'][number] => {
      const gap = unresolved.find(({ order }) => order === step.order);
      return {
        ...step,
        verdict: gap ? 'unproven' : 'draft',
        ...(gap && { reason: gap.reason }),
        ...(waived.includes(step.order) && { waived: true }),
      };
    },
  );
  return {
    verdict: unresolved.length > 0 ? 'unproven' : 'draft',
    verified: false,
    mismatches: [],
    unresolved,
    steps,
    warnings: unresolved.map(
      ({ order, text, reason }) => `${placeOfStep(order, steps)} is unproven: "${text}". ${reason}`,
    ),
  };
}

export interface StoredText {
  code: string;
  edited: boolean;
  /** What was said of the generated text. An edited version only descends from it. */
  made?: { flow: Account };
}

/** `textOf` gives the project's files. An edited text is unproven while it calls one that has a marker. */
export function accountOfScript({ code, edited, made }: StoredText, textOf?: TextOfFile): Account {
  if (made && !edited) return made.flow;
  const outside = (textOf ? unfinishedFiles(code, textOf) : []).map((file) => ({
    order: 0,
    text: file,
    reason: 'This file, which the flow calls, has a marker. Put its commands in the place of that.',
    cause: { kind: 'step-file' as const, name: file },
  }));
  return accountOfText(code, made?.flow.unresolved, outside);
}

/** A flow with the text that a person or a heal gave it, and nothing that was true only of its own. */
export function withEditedText(flow: GeneratedFlow, yaml: string): GeneratedFlow {
  const parsed = parseFlow(yaml);
  const called = calledFiles(parsed);
  const unwritten = flow.unresolved.filter(
    ({ cause }) => cause?.kind === 'precondition' && called.includes(cause.name ?? ''),
  );
  return {
    ...flow,
    ...accountOfText(yaml, flow.unresolved, unwritten),
    yaml,
    commands: commandNames(parsed),
    variables: flow.variables.filter((name) => yaml.includes(name)),
  };
}
