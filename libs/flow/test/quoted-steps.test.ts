import fc from 'fast-check';
import { expect, it } from 'vitest';
import { printComment, quotedSteps } from '../src/index.ts';

const SEEDED = { seed: 8, numRuns: 200 };
const words = fc.array(fc.constantFrom('Tap', '#1', '"OK"', '- x:', '<b>', 'é', '---'), { minLength: 1 });
const text = fc
  .array(
    words.map((all) => all.join(' ')),
    { minLength: 1, maxLength: 3 },
  )
  .map((lines) => lines.join('\n'));

it('reads back the steps that a flow quotes, over several lines too', () => {
  const step = fc.record({
    action: text,
    expected: text,
    yaml: fc.constantFrom('', '- back', '- back\n# why\n- scroll'),
  });
  fc.assert(
    fc.property(fc.array(step, { maxLength: 4 }), (given) => {
      const steps = given.map((each, at) => ({ ...each, order: at + 1 }));
      const blocks = steps.map(({ order, action, expected, yaml }) =>
        [...`Step ${order}: ${action}\nExpected: ${expected}`.split('\n').map((line) => printComment(line)), yaml].join(
          '\n',
        ),
      );
      expect(quotedSteps(`appId: a\n---\n- launchApp\n\n${blocks.join('\n\n')}\n`)).toMatchObject(steps);
    }),
    SEEDED,
  );
});
