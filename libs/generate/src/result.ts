import {
  type UnprovenCause,
  type EngineName,
  type GeneratedFlow,
  placeOfStep,
  type TestCase,
  type UnresolvedStep,
  type Verdict,
} from '@maestrosmith/contracts';
import { commandNames, type Flow, validateFlow } from '@maestrosmith/flow';
import { type Catalog, literalOf } from '@maestrosmith/registry';
import type { Destination } from '@maestrosmith/screen';
import type { StepFile } from '@maestrosmith/steps';
import { isAssertion } from './book/play-taught.ts';
import { fileStem } from './file-name.ts';
import { keepParsed } from './last-parsed.ts';
import type { AppMap } from './map/app-map.ts';
import { destinationOf } from './live/portable-commands.ts';
import { printFlow } from './print.ts';
import { idsIn, isRegistryId, selectorWarnings } from './selectors.ts';
import { taskText, type Walked, type Written } from './walk.ts';

export const NO_REGISTRY_WARNING =
  'No widget registry is available, so elements are found by text. Sync or upload one to get ids.';
const NO_CHECK_WARNING =
  'This flow checks nothing: it passes whatever the app shows. Add an expected result that names something on screen.';

export interface FlowParts {
  testCase: TestCase;
  appId: string;
  includeAssertions: boolean;
  engine: EngineName;
  catalog?: Catalog;
  /** The ids that the live app showed, where it was in view. */
  liveIds?: ReadonlySet<string>;
  /** Its ids were on the live screen once. */
  map?: AppMap;
}

function checksSomething({ allCommands }: Flow, steps: StepFile[]): boolean {
  const isTaught = steps.some(({ flows }) => flows.some((flow) => flow.allCommands.some(isAssertion)));
  return (
    isTaught ||
    allCommands.some(
      ({ name, args }) => /^assert(?:Not)?Visible$|^extendedWaitUntil$/.test(name) && !args.has('optional'),
    )
  );
}

function problemsOf(written: Written, verdict: 'unproven' | 'mismatch'): UnresolvedStep[] {
  const { task, findings, stuck, untried } = written;
  const { order } = task;
  const own = findings
    .filter((finding) => finding.verdict === verdict)
    .map(({ text, reason, cause = { kind: 'expected' } }) => ({ order, text, reason, cause }));
  if (verdict === 'mismatch') return own.map(({ cause: _cause, ...mismatch }) => mismatch);
  const ofTask: UnprovenCause = written.cause ?? { kind: task.number < 0 ? 'precondition' : 'action' };
  const cause: UnprovenCause = untried ? { kind: 'untried' } : ofTask;
  const reason = untried ? 'It was not tried, as something before it could not be done.' : stuck;
  const all = reason === undefined ? own : [{ order, text: taskText(task), reason, cause }, ...(untried ? [] : own)];
  // The same words may have failed for several of their claims.
  return all.filter(({ text }, at) => all.findIndex((other) => other.text === text) === at);
}

const placeOf = (order: number, isPrecondition: boolean): string => (isPrecondition ? placeOfStep(0) : `Step ${order}`);

/** One for each shortfall, first of all, since TestForge shows nothing but warnings. */
function warningsOf(tasks: Written[]): string[] {
  const told = (verdict: 'unproven' | 'mismatch', says: string): string[] =>
    tasks.flatMap((written) =>
      problemsOf(written, verdict).map(
        ({ order, text, reason }) => `${placeOf(order, written.task.number < 0)} ${says}: "${text}". ${reason}`,
      ),
    );
  return [...told('mismatch', 'is a mismatch'), ...told('unproven', 'is unproven')];
}

const UNPORTABLE: Record<Destination, string> = {
  web: "Maestro's own web driver cannot see what it relies on, so only MaestroSmith runs it. An identifier avoids that.",
  phone: 'It finds a control by its size in pixels, which differs on another device. Give the control an identifier.',
};

function notesOf(tasks: Written[], appId: string): string[] {
  return tasks.flatMap(({ task, warnings, waivers, beyondMaestro }) =>
    [
      ...waivers.map(({ text, waiver }) => `"${text}" is not checked: it was waived. ${waiver ?? ''}`.trim()),
      ...warnings,
      ...(beyondMaestro ? [UNPORTABLE[destinationOf(appId)]] : []),
    ].map((warning) => `${placeOf(task.order, task.number < 0)}: ${warning}`),
  );
}

function verdictOf(tasks: Written[]): Verdict {
  const verdicts = new Set(tasks.map(({ verdict }) => verdict));
  return (['mismatch', 'unproven', 'draft'] as const).find((verdict) => verdicts.has(verdict)) ?? 'verified';
}

/** Prints a walked case and checks it: the flow is valid, and each id is in the registry or was on the live screen. */
export function toFlow(walked: Walked, parts: FlowParts): { flow: GeneratedFlow; stepLines: number[] } {
  const { testCase, appId, includeAssertions, engine, catalog, liveIds } = parts;
  const { tasks } = walked;
  const ofSteps = tasks.filter(({ task }) => task.number > 0);
  const isWaived = (at: number): boolean =>
    (!includeAssertions && testCase.steps[at]?.expected.trim() !== '') || Boolean(ofSteps[at]?.waivers.length);
  const waived = testCase.steps.filter((_step, at) => isWaived(at)).map(({ order }) => order);
  const { yaml, stepYaml, stepLines, variables } = printFlow(testCase, appId, walked, waived);
  const { flow, diagnostics, ...validation } = validateFlow(yaml, { catalog });
  keepParsed(yaml, flow);
  const unlisted = idsIn(flow).filter((id) => !isRegistryId(id, catalog));
  const invented = unlisted.filter(
    (id) => !liveIds?.has(literalOf(id) ?? '') && !parts.map?.hasId(id) && !walked.recordedIds.has(id),
  );
  const { errors } = unlisted.length > invented.length ? validateFlow(yaml) : validation;
  if (errors.length > 0 || invented.length > 0)
    throw new Error(`The ${engine} engine's flow is not fit to use: ${[...errors, ...invented].join('; ')}`);

  const verdict = verdictOf(tasks);
  const taught = tasks.flatMap((written) => written.steps);
  const warnings = [
    ...(catalog || liveIds ? [] : [NO_REGISTRY_WARNING]),
    ...(includeAssertions && verdict !== 'unproven' && !checksSomething(flow, taught) ? [NO_CHECK_WARNING] : []),
    ...variables.map(
      (name) => `The case does not give a value for ${name}. Give it as a variable when you run the flow.`,
    ),
    ...walked.warnings,
    ...notesOf(tasks, appId),
    ...(catalog ? unlisted : []).map(
      (id) => `The app shows the id "${literalOf(id)}", which the registry lacks. Extract it again.`,
    ),
    ...diagnostics
      .filter(({ rule }) => ['unreachable-id', 'shared-id', 'wrong-platform'].includes(rule))
      .map(({ message }) => message),
    ...selectorWarnings(flow),
  ];
  const steps = ofSteps.map((written, at) => {
    const problems = [...problemsOf(written, 'mismatch'), ...problemsOf(written, 'unproven')];
    // A precondition that is not met leaves the first step where it stopped.
    const screen =
      written.screen ?? (at === 0 ? tasks.find(({ task, stuck }) => task.number < 0 && stuck)?.screen : undefined);
    return {
      ...(testCase.steps[at] ?? written.task),
      yaml: stepYaml[at] ?? '',
      verdict: written.verdict,
      ...(problems.length > 0 && { reason: [...new Set(problems.map(({ reason }) => reason))].join(' ') }),
      ...(screen && { screen }),
      ...(isWaived(at) && { waived: true as const }),
      ...(written.isAmended && { amended: true as const }),
      ...(liveIds && { verified: written.verdict === 'verified' }),
    };
  });
  const generated: GeneratedFlow = {
    ...(testCase.id && { caseId: testCase.id }),
    name: `${fileStem(testCase.title)}.yaml`,
    yaml,
    appId,
    commands: commandNames(flow),
    warnings: [...warningsOf(tasks), ...new Set(warnings)],
    verdict,
    mismatches: tasks.flatMap((written) => problemsOf(written, 'mismatch')),
    unresolved: tasks.flatMap((written) => problemsOf(written, 'unproven')),
    steps,
    variables,
    ...(taught.length > 0 && { files: Object.fromEntries(taught.flatMap(({ files }) => Object.entries(files))) }),
    engine,
    verified: verdict === 'verified',
    cached: false,
  };
  return { flow: generated, stepLines };
}
