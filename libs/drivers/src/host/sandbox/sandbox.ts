import { type Sandbox, type ScriptScope, StepFailure } from '@maestrosmith/runtime';
import { z } from 'zod';
import type { AllowedTargets } from '../../run-request.ts';
import { callFaker } from './datafaker.ts';
import { Engine } from './engine.ts';
import { outOfTime, sendRequest } from './http.ts';
import { type Answer, LIMITS, type Limits, MEGABYTE, type Outcome } from './protocol.ts';
import { ScriptLines } from './script-lines.ts';

const outcomeSchema: z.ZodType<Outcome> = z.union([
  z.object({ text: z.string() }),
  z.object({ thrown: z.string(), stack: z.string() }),
  z.object({ limit: z.enum(['time', 'memory', 'result']), stack: z.string().optional() }),
]);

function answerOf(work: Promise<unknown>): Promise<Answer> {
  return work.then(
    (value) => ({ value }),
    (error: Error) => ({ error: error.message }),
  );
}

function causeOf(outcome: Exclude<Outcome, { text: string }>, limits: Limits): string {
  if ('thrown' in outcome)
    return outcome.thrown.endsWith('Error: stack overflow')
      ? 'its calls nest too deeply. Look for a function that calls itself without end.'
      : outcome.thrown;
  return {
    time: `it ran for more than ${limits.scriptMs / 1000} s. Look for an endless loop; to wait for the app, use extendedWaitUntil.`,
    memory: `it needed more than ${limits.memoryBytes / MEGABYTE} MB of memory. Keep less data.`,
    result: `its value has more than ${limits.resultChars} characters. Keep large data on output, and end with a smaller value.`,
  }[outcome.limit];
}

/** Runs a flow's JavaScript in QuickJS, which has no way out but the calls that this class answers. */
export class WorkerSandbox implements Sandbox {
  private readonly allowed: AllowedTargets;
  private readonly signal: AbortSignal;
  private readonly limits: Limits;
  private readonly lines = new ScriptLines();
  private readonly ending = new AbortController();
  private readonly end = (): void => this.ending.abort();
  private engine?: Engine;
  private queue: Promise<unknown> = Promise.resolve();

  constructor(allowed: AllowedTargets, signal: AbortSignal, limits: Limits = LIMITS) {
    this.allowed = allowed;
    this.signal = signal;
    this.limits = limits;
  }

  evaluate(source: string, scope: ScriptScope, name?: string): Promise<string> {
    const result = this.queue.then(() => this.evaluateNow(source, scope, name));
    this.queue = result.catch(() => {});
    return result;
  }

  async close(): Promise<void> {
    this.signal.removeEventListener('abort', this.end);
    this.end();
    await this.engine?.end();
  }

  private async evaluateNow(source: string, scope: ScriptScope, name?: string): Promise<string> {
    this.signal.throwIfAborted();
    // An expression is quoted whole, as a cut could split a secret and so hide it from masking.
    const subject = name === undefined ? `The expression \${${source}}` : `The script ${name}`;
    // A fresh engine would quietly have an empty `output`.
    if (this.ending.signal.aborted)
      throw new StepFailure('script', `${subject} cannot run, as the sandbox was stopped. Fix the earlier script.`);

    const outcome = await this.run(name === undefined ? source : this.lines.placed(source, name), scope);
    this.signal.throwIfAborted();
    if ('text' in outcome) return outcome.text;
    if ('limit' in outcome && outcome.limit === 'memory') this.end();
    const place = this.lines.locate(outcome.stack ?? '');
    const where =
      place && place.startsWith(`${name}:`)
        ? `The script ${place} failed`
        : `${subject} failed${place ? ` in ${place}` : ''}`;
    throw new StepFailure('script', `${where}: ${causeOf(outcome, this.limits)}`);
  }

  private async started(): Promise<Engine> {
    if (this.engine) return this.engine;
    this.signal.addEventListener('abort', this.end, { once: true });
    this.engine = new Engine(this.limits, this.ending.signal);
    await this.engine.next();
    return this.engine;
  }

  private async run(source: string, scope: ScriptScope): Promise<Outcome> {
    const { allowed, limits } = this;
    let watchdog: NodeJS.Timeout | undefined;
    let overdue = false;
    let httpMs = 0;
    try {
      const engine = await this.started();
      // QuickJS stops a script by itself, and keeps `output`. This is for the built-ins that it cannot interrupt.
      const dueAt = performance.now() + limits.scriptMs + limits.graceMs;
      const watch = (): NodeJS.Timeout =>
        setTimeout(
          () => {
            overdue = true;
            this.end();
          },
          Math.max(dueAt + httpMs - performance.now(), 0),
        );
      watchdog = watch();
      engine.start({ source, variables: scope.variables, platform: scope.platform, copiedText: scope.copiedText });
      for (;;) {
        const message = await engine.next();
        if (message.type === 'ready') continue;
        const data: unknown = JSON.parse(message.json);
        if (message.type === 'done') return outcomeSchema.parse(data);
        if (message.type === 'log') scope.log(String(data));
        else if (message.service === 'faker') engine.answer(await answerOf(callFaker(data)));
        // A script that catches the error and asks again is left to the watchdog.
        else if (httpMs >= limits.httpMs) engine.answer({ error: outOfTime(limits) });
        else {
          clearTimeout(watchdog);
          const askedAt = performance.now();
          const rules = { allowed, limits, withinMs: limits.httpMs - httpMs, signal: this.ending.signal };
          engine.answer(await answerOf(sendRequest(data, rules)));
          httpMs += performance.now() - askedAt;
          watchdog = watch();
        }
      }
    } catch (error) {
      this.end();
      return overdue ? { limit: 'time' } : { thrown: `the sandbox stopped (${(error as Error).message}).`, stack: '' };
    } finally {
      clearTimeout(watchdog);
    }
  }
}
