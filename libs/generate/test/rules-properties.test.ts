import { BANK, CHAT, SHOP, shortForm } from '@maestrosmith/testing/registries';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { MEANINGFUL, withWord } from './extra-words.ts';
import { commandsIn, flowOf, sketch } from './sketch.ts';

const RUNS = { seed: 7, numRuns: 200 };

const WORDS = `tap enter select verify check scroll swipe wait open if then and or not no in on to the as with for of is
  should be shown user app button field screen OTP Email Save amount first twice until data: " ' ( ) , . ; : > 1. 12 \${x}`
  .split(/\s+/)
  .concat('\n', '', 'Test data:', '\uE000');
const word = fc.constantFrom(...WORDS);
const sentence = fc
  .array(fc.oneof({ weight: 9, arbitrary: word }, fc.string({ maxLength: 4 })), { maxLength: 12 })
  .map((words) => words.join(' '));
const UNDERSTOOD = [
  'Tap the Checkout button',
  'Open the app and tap "Help"',
  'Enter "a@b.co" in the Email field',
  'Change the address to 12',
  'Select "India" from the Country dropdown',
  'Turn on the Dark mode switch',
  'Scroll down to "Help" and go back',
  'Tap "Remove" next to "Bread"',
  'If "Skip" appears, tap it',
  'Tap Checkout => "Paid" is shown',
  'Tap Checkout => "Milk" is no longer shown',
  'Tap Checkout => "Tea" and "Milk" are displayed',
  'Tap "Start" => The Home screen opens',
  'Tap "Start" => "Tea" is shown above "Milk"',
  'Enter "Tea" in Notes => The "Send" button is disabled',
];

const catalog = fc.constantFrom(BANK, SHOP, CHAT, undefined);

describe('the rules engine', () => {
  it('gives a valid flow for any words, which fails if anything is unresolved', async () => {
    await fc.assert(
      fc.asyncProperty(sentence, sentence, catalog, async (step, preconditions, registry) => {
        const flow = await flowOf(['Tap Save', step], registry, { preconditions });
        expect(flow.yaml.includes('"${false}"')).toBe(flow.verdict === 'unproven');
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

  it('accounts for every word: one more changes the flow, or leaves the step unproven', async () => {
    const understood = fc.constantFrom(...UNDERSTOOD);
    await fc.assert(
      fc.asyncProperty(
        understood,
        fc.constantFrom(...MEANINGFUL),
        fc.nat(),
        fc.constantFrom(SHOP, undefined),
        async (step, extra, seed, registry) => {
          const plain = await flowOf(step, registry);
          const changed = await flowOf(withWord(step, extra, seed), registry);
          expect(plain.verdict).toBe('draft');
          // The app's own name cannot be checked with no app, and a warning says what was assumed.
          const isNamed = changed.warnings.some((warning) => warning.includes(`"${extra} app"`));
          // To fill one field only is what the flow does anyway.
          const isMet = /^Enter .* Notes only =>/.test(withWord(step, extra, seed));
          expect(changed.verdict === 'unproven' || isNamed || isMet ? 'accounted for' : sketch(changed)).not.toBe(
            sketch(plain),
          );
        },
      ),
      { ...RUNS, numRuns: 500 },
    );
  });
});
