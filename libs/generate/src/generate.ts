import type { EngineName, GeneratedFlow, TestCase, Usage } from '@maestrosmith/contracts';
import { commandNames, type Flow, parseFlow, validateFlow } from '@maestrosmith/flow';
import { type Catalog, literalOf } from '@maestrosmith/registry';
import { composeFlow, stepText } from './compose.ts';
import { caseFromDescription } from './description.ts';
import type { Planner, EngineContext, FlowPlan } from './engine.ts';
import { fileStem } from './file-name.ts';
import { keepParsed } from './last-parsed.ts';
import { idsIn, isRegistryId, selectorWarnings, variablesIn } from './selectors.ts';

export interface GenerateInput {
  /** A test case, or a plain description of one. */
  source: TestCase | string;
  appId: string;
  /** Whether expected results become assertions. On by default. */
  includeAssertions?: boolean;
}

export const NO_REGISTRY_WARNING =
  'No widget registry is available, so elements are found by text. Sync or upload one to get ids.';
const NO_CHECK_WARNING =
  'This flow checks nothing: it passes whatever the app shows. Add an expected result that names something on screen.';

function checksSomething({ allCommands }: Flow): boolean {
  return allCommands.some(({ name }) => name.startsWith('assert') || name === 'extendedWaitUntil');
}

export function caseOf(source: GenerateInput['source'], catalog: Catalog | undefined): TestCase {
  const given = typeof source === 'string' ? caseFromDescription(source, catalog) : source;
  return { ...given, steps: given.steps.toSorted((a, b) => a.order - b.order) };
}

export interface FlowParts {
  testCase: TestCase;
  appId: string;
  includeAssertions: boolean;
  engine: EngineName;
  catalog?: Catalog;
  /** The ids that the live app showed, where it was in view. */
  liveIds?: ReadonlySet<string>;
}

/** Prints a plan and checks it: the flow is valid, and each id is in the registry or was on the live screen. */
export function finishFlow(
  plan: FlowPlan,
  { testCase, appId, includeAssertions, engine, catalog, liveIds }: FlowParts,
): GeneratedFlow {
  const plain = composeFlow(testCase, appId, plan, []);
  // Most flows have no variable, and are parsed only once.
  const draft = plain.yaml.includes('${') ? parseFlow(plain.yaml) : undefined;
  const variables = draft ? variablesIn(draft) : [];
  const { yaml, stepYaml } = variables.length > 0 ? composeFlow(testCase, appId, plan, variables) : plain;
  const { flow, diagnostics, ...verdict } = validateFlow(yaml, { catalog });
  keepParsed(yaml, flow);
  const unlisted = idsIn(flow).filter((id) => !isRegistryId(id, catalog));
  const invented = unlisted.filter((id) => !liveIds?.has(literalOf(id) ?? ''));
  const { errors } = unlisted.length > invented.length ? validateFlow(yaml) : verdict;
  if (errors.length > 0 || invented.length > 0) {
    throw new Error(`The ${engine} engine's plan is not fit to use: ${[...errors, ...invented].join('; ')}`);
  }

  const planned = testCase.steps.map((step, at) => ({ step, ...plan.steps[at] }));
  const unresolved = planned.flatMap(({ step, unresolved: gap }) =>
    gap ? { order: step.order, text: stepText(step), reason: gap.reason } : [],
  );
  const warnings = [
    ...(catalog || liveIds ? [] : [NO_REGISTRY_WARNING]),
    ...(catalog ? unlisted : []).map(
      (id) => `The app shows the id "${literalOf(id)}", which the registry lacks. Extract it again.`,
    ),
    ...plan.warnings,
    ...unresolved.map(
      ({ order, text, reason }) => `Step ${order} is unresolved, and the flow fails there: "${text}". ${reason}`,
    ),
    ...planned.flatMap(({ step, warnings: own = [] }) => own.map((warning) => `Step ${step.order}: ${warning}`)),
    ...selectorWarnings(flow),
    ...diagnostics
      .filter(({ rule }) => rule === 'unreachable-id' || rule === 'shared-id')
      .map(({ message }) => message),
    ...variables.map((name) => `The case does not give a value for ${name}. Run the flow with -e ${name}=...`),
    ...(includeAssertions && !checksSomething(draft ?? flow) ? [NO_CHECK_WARNING] : []),
  ];
  return {
    ...(testCase.id && { caseId: testCase.id }),
    name: `${fileStem(testCase.title)}.yaml`,
    yaml,
    appId,
    commands: commandNames(flow),
    warnings: [...new Set(warnings)],
    verdict: unresolved.length > 0 ? 'unproven' : 'draft',
    mismatches: [],
    unresolved,
    steps: planned.map(({ step, unresolved: gap }, at) => ({
      ...step,
      yaml: stepYaml[at] ?? '',
      verdict: gap ? 'unproven' : liveIds ? 'verified' : 'draft',
      ...(gap && { reason: gap.reason }),
      ...(!includeAssertions && step.expected.trim() !== '' && { waived: true as const }),
      ...(liveIds && { verified: !gap }),
    })),
    variables,
    engine,
    verified: false,
    cached: false,
  };
}

/** Turns one test case into a valid flow whose ids all come from the registry. */
export async function generateFlow(
  { source, appId, includeAssertions = true }: GenerateInput,
  engine: Planner,
  context: EngineContext = {},
): Promise<{ flow: GeneratedFlow; usage: Usage }> {
  const { catalog } = context;
  const testCase = caseOf(source, catalog);
  const plan = await engine.plan({ testCase, includeAssertions }, context);
  const flow = finishFlow(plan, { testCase, appId, includeAssertions, engine: engine.name, catalog });
  return { flow, usage: plan.usage };
}
