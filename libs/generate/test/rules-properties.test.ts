import { runInNewContext } from 'node:vm';
import { MAX_STEP_CHARS } from '@maestrosmith/contracts';
import { BANK, CHAT, SHOP, shortForm } from '@maestrosmith/testing/registries';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { readPreconditions } from '../src/rules/preconditions.ts';
import { StepPlanner } from '../src/rules/step-planner.ts';
import { commandsIn, flowOf, sketch } from './sketch.ts';

const RUNS = { seed: 7, numRuns: 200 };
/** Far above any honest run, and far below a pattern that backtracks without end. */
const HANG_MS = 20_000;

const WORDS = `tap enter select verify check scroll swipe wait open if then and or not no in on to the as with for of is
  should be shown user app button field screen OTP Email Save amount first twice until data: " ' ( ) , . ; : > 1. 12 \${x}`
  .split(/\s+/)
  .concat('\n', '', 'Test data:', '\uE000');
const word = fc.constantFrom(...WORDS);
const sentence = fc
  .array(fc.oneof({ weight: 9, arbitrary: word }, fc.string({ maxLength: 4 })), { maxLength: 12 })
  .map((words) => words.join(' '));
const catalog = fc.constantFrom(BANK, SHOP, CHAT, undefined);

describe('the rules engine', () => {
  it('leaves a command or a warning for every step, in a flow that is valid', async () => {
    await fc.assert(
      fc.asyncProperty(sentence, sentence, catalog, async (step, preconditions, registry) => {
        const flow = await flowOf(['Tap Save', step], registry, { preconditions });
        expect(flow.steps[1]?.yaml !== '' || flow.warnings.some((warning) => warning.startsWith('Step 2'))).toBe(true);
      }),
      RUNS,
    );
  });

  it('types a quoted value as it is', async () => {
    const value = fc.oneof(sentence, fc.string({ unit: 'grapheme' })).filter((text) => !/["“”]|\$\{/.test(text));
    const wording = fc.constantFrom(
      'Enter "@" in Notes',
      'Type notes "@" and tap Apply',
      'Fill the Notes field with "@"',
    );
    await fc.assert(
      fc.asyncProperty(value, wording, async (text, step) => {
        const flow = await flowOf([step.replace('@', () => text)], SHOP);
        expect(commandsIn(flow.yaml).slice(1, 3)).toEqual([{ tapOn: { id: 'notes' } }, { inputText: text }]);
      }),
      RUNS,
    );
  });

  it('takes the widget that a goal names, and never its neighbour', async () => {
    const verb = fc.constantFrom('Apply', 'Cancel', 'Download', 'Share');
    const kinds = fc.shuffledSubarray(['Home', 'Car', 'Gold', 'Personal', 'Travel', 'Student'], { minLength: 2 });
    await fc.assert(
      fc.asyncProperty(verb, kinds, fc.constantFrom('Loan', 'Policy'), async (action, [absent, ...present], thing) => {
        const registry = shortForm({ 'offers.dart': present.map((kind) => `${action}${kind}${thing}`).join(' ') });
        const flow = await flowOf(
          [`${action} the ${absent} ${thing}`, `${action} the ${present[0]} ${thing}`],
          registry,
        );
        expect(sketch(flow)).toBe(`UNRESOLVED; tap #${action}${present[0]}${thing}`);
      }),
      { ...RUNS, numRuns: 60 },
    );
  });

  it('comes to an end on text that repeats itself', () => {
    const unit = fc.array(word, { minLength: 1, maxLength: 3 });
    const length = fc.constantFrom(280, MAX_STEP_CHARS);
    fc.assert(
      fc.property(word, unit, fc.constantFrom(' ', ''), length, (verb, words, gap, chars) => {
        const text = `${verb} `.padEnd(chars - 1, words.join(' ') + gap) + '!';
        const read = (): unknown => [readPreconditions(text), new StepPlanner(SHOP, text).planStep(text, text)];
        // The test runner's own timeout cannot interrupt a regular expression.
        expect(() => runInNewContext('read()', { read }, { timeout: HANG_MS })).not.toThrow();
      }),
      { ...RUNS, endOnFailure: true },
    );
  });
});
