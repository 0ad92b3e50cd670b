import type { Screen, ScreenNode } from '@maestrosmith/contracts';
import { type Command, hasExpression } from '@maestrosmith/flow';
import type { TypedKeys } from '../driver.ts';
import { StepFailure } from '../failure.ts';
import type { RandomKind } from '../host.ts';
import { TIMING } from '../outcome/timing.ts';
import { controlOf, nameOfNode, subtreeOf } from '../screen-tree.ts';
import { looksSecret } from '../secrets.ts';
import { focusedField, judgeTyping } from './read-back.ts';
import {
  type CommandRule,
  type CommandRules,
  type FlowState,
  lookupTime,
  selectorOf,
  type Step,
  textOf,
} from './step.ts';

const RANDOM_LENGTH = 8;

/** The screen once a field has focus, which on the web can lag its tap by a frame or a whole page transition. */
async function readyToType({ run }: Step): Promise<Screen> {
  const { waits } = run.policy;
  const screen = await waits.outcome({ typing: true });
  if (focusedField(screen)) return screen;
  if (run.driver.platform !== 'web') return waits.stillScreen();
  return waits.until('settling', TIMING.settle, (each) => focusedField(each) !== undefined, { typing: true });
}

/** A field may be for a password and still show it, so where a run leaves a trace its names count too. */
function takesSecret({ host, tracer }: FlowState, field: ScreenNode | undefined, screen?: Screen): boolean {
  if (!field || field.secure || !tracer) return field?.secure === true;
  const described = screen && host.describer.target(screen, field);
  return [...(described?.names ?? []), described?.id, field.label, field.hint, field.id].some(
    (name) => name !== undefined && looksSecret(name),
  );
}

/** A step is announced with its text, so a password that is written out in the flow has to be known for one by then. */
export async function learnTypedSecret(run: FlowState, { args }: Command): Promise<void> {
  const { policy, log } = run;
  const text = args.text('text') ?? '';
  if (hasExpression(text) || log.secrets.mask(text) !== text) return;
  let field = policy.lastTapped;
  // A label, the Tab key and the app itself give focus too. A fault in this look comes again in the step.
  if (field?.role !== 'field') field = await policy.waits.outcome().then(focusedField, () => undefined);
  if (takesSecret(run, field)) log.secrets.add(text);
}

async function readBack({ run, next }: Step, before: Screen, text: string, keys?: TypedKeys): Promise<void> {
  const after = await run.policy.waits.until(
    'acting',
    TIMING.retapGrace,
    (screen) => judgeTyping(before, screen, text, keys) === 'arrived',
  );
  const [verdict, field] = [judgeTyping(before, after, text, keys), focusedField(before)];
  if (verdict === 'arrived') return;
  if (verdict === 'unheard') {
    const message = `No field had focus for ${keys?.unheard} of the typed characters, so they were lost. Tap the field first, and check that it takes so many.`;
    throw new StepFailure('input', run.policy.waits.withSuspects(message));
  }
  const message = field
    ? `The field ${nameOfNode({ ...field, text: undefined })} ${verdict === 'lost' ? 'took none' : 'did not take all'} of the typed text.`
    : 'No field has focus, and the typed text changed nothing. Tap the field first.';
  // A check straight afterwards is how a flow tests that a field refuses some text.
  if (verdict === 'cut' || (field && /^assert|^extendedWait/.test(next?.name ?? ''))) run.log.warn(message);
  else throw new StepFailure(field ? 'input' : 'no_focus', run.policy.waits.withSuspects(message));
}

async function type(step: Step, text: string): Promise<void> {
  const { driver, policy, log, tracer } = step.run;
  const refusal = driver.whyNotTypeable?.(text);
  if (refusal) throw new StepFailure('unsupported', refusal);
  if (text === '') return;
  tracer?.noteTyped(text);
  step.run.recording?.typed.push(text);
  const before = await readyToType(step);
  if (takesSecret(step.run, focusedField(before), before)) log.secrets.add(text);
  tracer?.noteTarget(before, focusedField(before));
  const keys = await policy.send({ kind: 'typing' }, () => driver.type(text));
  if (driver.platform === 'web') await readBack(step, before, text, keys ?? undefined);
}

function random(kind: RandomKind): CommandRule {
  async function act(step: Step): Promise<void> {
    const length = step.args.number('length') ?? 0;
    await type(step, await step.run.host.randomText(kind, length > 0 ? length : RANDOM_LENGTH));
  }
  return { act, onScreen: true };
}

async function eraseText(step: Step): Promise<void> {
  const { run, args } = step;
  const screen = await readyToType(step);
  const before = focusedField(screen)?.text ? screen : undefined;
  await run.policy.send({ kind: 'other', before }, () => run.driver.erase(args.number('charactersToErase') ?? 50));
}

/** A key works on whatever screen is up, so that has to be the one that the last input leads to. */
function key(press: (step: Step) => Promise<void>): CommandRule {
  async function act(step: Step): Promise<void> {
    const { policy } = step.run;
    await policy.send({ kind: 'other', before: await policy.waits.stillScreen() }, () => press(step));
  }
  return { act, onScreen: true };
}

async function hideKeyboard({ run: { driver, policy } }: Step): Promise<void> {
  if (driver.platform === 'web') return;
  await policy.waits.flush();
  await policy.send({ kind: 'other' }, () => driver.hideKeyboard());
}

async function copyTextFrom(step: Step): Promise<void> {
  const { policy, variables } = step.run;
  const selector = await selectorOf(step, step.args);
  const found = await policy.waits.atRest(selector, { timeoutMs: lookupTime(step), touching: false });
  policy.accept(found, selector, true);
  const [node] = found.matches;
  // On the web an id often sits on a wrapper, where a phone has one node.
  const holders =
    step.run.driver.platform === 'web'
      ? [node, controlOf(found.screen, node), ...subtreeOf(found.screen, node)]
      : [node];
  const text = holders.flatMap((each) => [each.text, each.hint, each.label]).find(Boolean);
  if (!text)
    throw new StepFailure('assertion', `${nameOfNode(node)} has no text to copy. Select the element that shows it.`);
  variables.copiedText = text;
}

export const INPUT_COMMANDS: CommandRules = {
  inputText: {
    act: async (step) => type(step, (await textOf(step, 'text')) ?? ''),
    onScreen: true,
    lacks(driver, args) {
      const text = args.text('text') ?? '';
      const refusal = hasExpression(text) ? undefined : driver.whyNotTypeable?.(text);
      return refusal && `of this text (${refusal})`;
    },
  },
  inputRandomText: random('text'),
  inputRandomNumber: random('number'),
  inputRandomEmail: random('email'),
  inputRandomPersonName: random('personName'),
  inputRandomCityName: random('cityName'),
  inputRandomCountryName: random('countryName'),
  inputRandomColorName: random('colorName'),
  pasteText: { act: (step) => type(step, step.run.variables.copiedText ?? ''), onScreen: true },
  eraseText: { act: eraseText, onScreen: true },
  pressKey: {
    ...key(({ run, args }) => run.driver.pressKey(args.text('key') ?? '')),
    lacks: (driver, args) => !driver.keys.has(args.text('key') ?? '') && `"${args.text('key')}"`,
  },
  back: key(({ run }) => run.driver.back()),
  hideKeyboard: { act: hideKeyboard },
  copyTextFrom: { act: copyTextFrom, onScreen: true, passive: true },
  setClipboard: {
    act: async (step) => void (step.run.variables.copiedText = await textOf(step, 'text')),
    passive: true,
  },
};
