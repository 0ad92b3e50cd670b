import type { Screen } from '@maestrosmith/contracts';
import { type Fields, isTruthy } from '@maestrosmith/flow';
import { isCheck } from '../case/checks.ts';
import type { Sighting } from '../case/photographer.ts';
import { markerFailure, StepFailure } from '../failure.ts';
import { toNearMatch } from '../screen-tree.ts';
import { describeSelector, type Selector } from '../selectors/selector.ts';
import { assertedValue } from './conditions.ts';
import { refuseLostId } from './lost-ids.ts';
import { type CommandRules, LOOKUP_MS, numberOf, selectorOf, type Step } from './step.ts';

/** The condition of a `when` is no check, and nor is a wait that gets a tap ready. */
function noteHeld(step: Step, screen: Screen | undefined, match?: Sighting['match']): void {
  if (screen && isCheck(step, step.next)) step.run.policy.photographer.note({ step: step.run.log.step, screen, match });
}

/** Gives the failure, where an element does not come in time. */
export async function expectVisible(step: Step, fields: Fields, timeoutMs: number): Promise<StepFailure | undefined> {
  const { run } = step;
  const selector = await selectorOf(step, fields);
  const found = await run.policy.waits.visible(selector, run.lessIdleTime(timeoutMs), step.next?.name === 'tapOn');
  if (!found)
    return run.policy.waits.notFound(selector, `Assertion is false: ${describeSelector(selector)} is visible.`);
  run.policy.accept(found, selector, false);
  noteHeld(step, found.screen, { selector, node: found.matches[0] });
  return undefined;
}

export async function expectAbsent(
  step: Step,
  selector: Selector,
  timeoutMs: number,
): Promise<StepFailure | undefined> {
  const { waits } = step.run.policy;
  const stayed = await waits.absent(selector, step.run.lessIdleTime(timeoutMs));
  if (!stayed) return undefined;
  const message = waits.withSuspects(`Assertion is false: ${describeSelector(selector)} is not visible.`);
  if (stayed === 'unreadable') return new StepFailure('device', message);
  return new StepFailure(
    'still_visible',
    message,
    stayed.matches.slice(0, 5).map((node) => toNearMatch(node, 'still showing')),
    selector,
  );
}

function raise(failure: StepFailure | undefined): void {
  if (failure) throw failure;
}

async function assertAbsent(step: Step, fields: Fields, timeoutMs: number): Promise<void> {
  const selector = await selectorOf(step, fields);
  raise(await expectAbsent(step, selector, timeoutMs));
  raise(await refuseLostId(step.run.driver, selector));
  noteHeld(step, step.run.policy.latestScreen);
}

async function extendedWaitUntil(step: Step): Promise<void> {
  const [visible, notVisible] = [step.args.fields('visible'), step.args.fields('notVisible')];
  const timeoutMs = await numberOf(step, 'timeout');
  if (visible) raise(await expectVisible(step, visible, timeoutMs));
  if (notVisible) await assertAbsent(step, notVisible, timeoutMs);
}

async function assertTrue(step: Step): Promise<void> {
  raise(markerFailure(step));
  const value = await assertedValue(step, step.args.text('condition') ?? '');
  if (isTruthy(value)) return;
  const label = step.args.text('label');
  throw new StepFailure('assertion', `Assertion is false: ${label ?? `${step.args.text('condition')} is "${value}"`}`);
}

const NEEDS_CLOUD = {
  passive: true,
  lacks: () => "without Maestro Cloud's model",
  act: ({ name }: Step) => Promise.reject(new StepFailure('unsupported', `${name} needs Maestro Cloud.`)),
};

export const ASSERTIONS: CommandRules = {
  assertVisible: {
    act: async (step) => raise(await expectVisible(step, step.args, LOOKUP_MS)),
    passive: true,
    onScreen: true,
  },
  assertNotVisible: {
    act: (step) => assertAbsent(step, step.args, LOOKUP_MS),
    passive: true,
    onScreen: true,
  },
  extendedWaitUntil: { act: extendedWaitUntil, passive: true, onScreen: true },
  assertTrue: { act: assertTrue, passive: true },
  assertWithAI: NEEDS_CLOUD,
  assertNoDefectsWithAI: NEEDS_CLOUD,
  extractTextWithAI: NEEDS_CLOUD,
};
