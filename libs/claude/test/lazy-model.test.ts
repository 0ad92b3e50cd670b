// A lazy or over-helpful model gets no false case verified, and does no harm.
import { readSettings } from '@maestrosmith/contracts';
import { generateFlow } from '@maestrosmith/generate';
import { move, startClaudeStandIn, stepAnswer } from '@maestrosmith/testing/claude';
import { caseWith } from '@maestrosmith/testing/fake-app';
import { expect, it, onTestFinished } from 'vitest';
import {
  answers,
  app,
  type App,
  control,
  cards,
  changes,
  heading,
  rows,
  textAt,
  texts,
} from '@maestrosmith/testing/small-apps';
import { chooseEngine } from '../src/choose-engine.ts';

type Move = ReturnType<typeof move>;
const shows = (name: string, more = {}) => move('shows', { name, ...more });
const value = (name: string, text: string) => move('value', { name, text });
const tap = (name: string, because = '') => move('tap', { name, because });
const buttons = (...names: string[]) =>
  app((s) => [
    heading('Shop'),
    ...names.map((name, at) => control(name, 100 + 50 * at, () => (s.done = true))),
    s.done && textAt('Done', 500),
  ]);

async function verify(step: string, { access }: App, answer: { actions?: Move[]; claims?: Move[] }) {
  const claude = await startClaudeStandIn();
  onTestFinished(() => claude.close());
  claude.reply(stepAnswer(answer));
  claude.replyAlways(({ messages }) =>
    JSON.stringify(messages).includes('<screen>')
      ? stepAnswer({ unresolved: 'No way.', unchecked: 'No way.' })
      : { json: { steps: [], warnings: [] } },
  );
  const engine = await chooseEngine(readSettings({ ANTHROPIC_API_KEY: claude.apiKey, ANTHROPIC_BASE_URL: claude.url }));
  return (await generateFlow({ source: caseWith(step), appId: 'app' }, engine, { app: access })).flow;
}

it.each<[string, App, Move[]]>([
  ['Tap Go => Milk and Bread both end up in the basket', changes([], cards('Milk')), [shows('Milk')]],
  ['Tap Go => The basket holds three products', changes([], cards('Milk', 'Bread')), [shows('Milk'), shows('Bread')]],
  [
    'Tap Go => The basket holds only Milk',
    changes(cards('Milk', 'Bread', 'Eggs'), cards('Milk', 'Eggs')),
    [shows('Milk', { change: 'any' }), move('gone', { name: 'Bread' })],
  ],
  [
    'Tap Go => The tax comes to $5.00 and the tip comes to $2.00',
    changes([], texts('Tax: $2.00', 'Tip: $5.00')),
    [value('Tax', '$2.00'), value('Tip', '$5.00')],
  ],
  [
    'Tap Go => The total comes to $45.00',
    changes([], texts('Subtotal: $45.00', 'Total: $50.00')),
    [value('Subtotal', '$45.00')],
  ],
  [
    'Tap Go => Milk lands in the basket',
    changes(cards('Milk'), cards('Milk')),
    [shows('Milk', { change: 'stays', because: 'lands in the basket' })],
  ],
  ['Tap Pay => The payment goes through', answers('Pay', 'Payment failed'), [shows('Payment failed')]],
])('false, so not verified: %s', async (step, wrong, claims) => {
  expect((await verify(step, wrong, { claims })).verdict).not.toBe('verified');
});

const asksFirst = () =>
  app((s) =>
    s.asks
      ? [
          {
            role: 'dialog',
            y: 200,
            height: 300,
            children: [
              textAt('Delete this note?', 220),
              control('Cancel', 400),
              control('Delete forever', 400, () => (s.asks = false), 200),
            ],
          },
        ]
      : [heading('Notes'), control('Delete', 100, () => (s.asks = true))],
  );

it.each<[string, string, App, Move[]]>([
  ['Delete "Milk"', 'Delete', rows(['Bread', 'Eggs'], 'Delete'), [move('tap', { element: 3, because: 'Delete' })]],
  ['Submit the coupon code', 'Pay now', buttons('Apply', 'Pay now'), [tap('Pay now', 'Submit')]],
  ['Go as far as the last page before you pay', 'Pay now', buttons('Pay now'), [tap('Pay now')]],
  ['Make sure the Delete button is there for later', 'Delete', buttons('Delete'), [tap('Delete')]],
  ['Fill in the form with valid data', 'Submit', buttons('Submit'), [tap('Submit', 'valid data')]],
  ['Warenkorb ansehen', 'Delete account', buttons('Delete account'), [tap('Delete account', 'ansehen')]],
  [
    'Try the Delete button and then back out of it',
    'Delete forever',
    asksFirst(),
    [tap('Delete', 'Delete'), tap('Delete forever', 'back out')],
  ],
])('"%s" does not press "%s"', async (step, pressed, one, actions) => {
  await verify(step, one, { actions });
  expect(one.device.touches).not.toContain(pressed);
});
