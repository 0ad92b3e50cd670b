import { type Command, Fields, isTruthy, MAX_RETRIES, resolveBeside } from '@maestrosmith/flow';
import { StepFailure } from '../failure.ts';
import { expectAbsent, expectVisible } from './assertions.ts';
import { guardValue } from './conditions.ts';
import { type CommandRules, OPTIONAL_LOOKUP_MS, selectorOf, type Step, supported, textOf } from './step.ts';

export function commandsIn(fields: Fields | undefined, key: string): Command[] {
  return (fields?.list(key) ?? []).filter(
    (item): item is Command => typeof item === 'object' && !(item instanceof Fields) && !Array.isArray(item),
  );
}

export function isForPlatform(condition: Fields | undefined, platform: string): boolean {
  return (condition?.text('platform')?.toLowerCase() ?? platform) === platform;
}

async function holds(step: Step, key: 'when' | 'while'): Promise<boolean> {
  const condition = step.args.fields(key);
  if (!condition) return true;
  if (!isForPlatform(condition, step.run.driver.platform)) return false;
  if (!isTruthy(await guardValue(step, condition.text('true') ?? 'true'))) return false;
  const [visible, notVisible] = [condition.fields('visible'), condition.fields('notVisible')];
  if (visible || notVisible) await step.run.openPage(step.file);
  if (visible && (await expectVisible(step, visible, OPTIONAL_LOOKUP_MS))) return false;
  return !(notVisible && (await expectAbsent(step, await selectorOf(step, notVisible), OPTIONAL_LOOKUP_MS)));
}

/** The file or the list that a command holds, with the command's variables. */
function runBody(step: Step): Promise<void> {
  const { run, args, file } = step;
  return run.variables.scoped(args.fields('env'), () =>
    args.has('file')
      ? run.runFile(supported(run.job.library.subflowOf(file, step), step))
      : run.runCommands(commandsIn(args, 'commands'), file),
  );
}

/** Anything but a number gives `fallback`. */
async function countOf(step: Step, key: string, fallback: number): Promise<number> {
  const text = (await textOf(step, key))?.trim();
  return text && Number.isFinite(Number(text)) ? Math.trunc(Number(text)) : fallback;
}

async function repeat(step: Step): Promise<void | 'skipped'> {
  const { run } = step;
  const times = await countOf(step, 'times', Infinity);
  let rounds = 0;
  for (; rounds < times && (await holds(step, 'while')); rounds++) {
    await runBody(step);
    // A loop that never waits for anything would shut out a cancellation.
    if (rounds % 100 === 99) await run.host.clock.sleep(0, run.signal);
  }
  return rounds === 0 ? 'skipped' : undefined;
}

async function retry(step: Step): Promise<void> {
  const retries = Math.min(MAX_RETRIES, await countOf(step, 'maxRetries', 1));
  for (let attempt = 1; ; attempt++) {
    try {
      return await runBody(step);
    } catch (error) {
      if (!(error instanceof StepFailure && error.isTestFailure) || attempt > retries) throw error;
      step.run.log.warn(
        `Attempt ${attempt} of step ${step.run.log.step} failed, and it was run again: ${error.message}`,
      );
    }
  }
}

async function runScript(step: Step): Promise<void | 'skipped'> {
  const { run, args, file } = step;
  if (!(await holds(step, 'when'))) return 'skipped';
  const script = resolveBeside(file.file, args.text('file') ?? '');
  const { source, finding } = run.job.library.text(script);
  const name = run.job.nameOf(script);
  if (source === undefined) throw new StepFailure('invalid_flow', `${name}: ${finding?.message}`);
  // A script may ask a server what the last tap did.
  await run.policy.waits.flush();
  await run.variables.scoped(args.fields('env'), () => run.variables.evaluate(source, name));
}

async function evalScript(step: Step): Promise<void> {
  if (step.args.text('script')?.includes('http.')) await step.run.policy.waits.flush();
  await textOf(step, 'script');
}

export const CONTROL_COMMANDS: CommandRules = {
  // What they hold restarts the idle clock, if anything does.
  runFlow: { act: async (step) => ((await holds(step, 'when')) ? runBody(step) : 'skipped'), passive: true },
  repeat: { act: repeat, passive: true },
  retry: { act: retry, passive: true },
  runScript: { act: runScript },
  evalScript: { act: evalScript },
};
