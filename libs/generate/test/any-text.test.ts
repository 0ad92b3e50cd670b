import { expand, parseFlow, validateFlow } from '@maestrosmith/flow';
import { Catalog, literalOf, toRegistry } from '@maestrosmith/registry';
import fc from 'fast-check';
import { expect, it } from 'vitest';
import { generateFlow } from '../src/generate.ts';
import { rulesPlanner } from '../src/rules-planner.ts';

const RUNS = { seed: 7, numRuns: 400 };
const TRAPS = [
  '0071',
  '+91',
  '1.50',
  'Yes',
  '~',
  'null',
  '${A}',
  '\\${A}',
  '${',
  '}',
  '$',
  '\\',
  ': ',
  ' #',
  '*a',
  '\n---\n',
];
const AWKWARD = [...'"\'()[]|.?\t\r\0\x7f\x85\u2028\uFEFF\uFFFF\ud83d'];
const anyText = fc
  .array(fc.oneof(fc.constantFrom(...TRAPS, ...AWKWARD), fc.string({ unit: 'binary', maxLength: 4 })), {
    minLength: 1,
    maxLength: 6,
  })
  .map((parts) => parts.join(''))
  .filter((text) => text.trim() !== '');

/** The strings of a generated flow, after Maestro has typed and expanded them. */
async function asMaestroReads(title: string, action: string, widget: object) {
  const catalog = new Catalog(toRegistry({ appId: 'a', widgets: [widget] }, 'test'));
  const source = { title, steps: [{ order: 1, action, expected: '' }] };
  const { yaml } = (await generateFlow({ source, appId: 'a' }, rulesPlanner(), { catalog })).flow;
  expect(validateFlow(yaml).errors).toEqual([]);
  return parseFlow(yaml).strings.map(({ key, value }) => [key, expand(value, () => 'EVALUATED')] as const);
}

it('keeps any title, and any step that is left unresolved', async () => {
  await fc.assert(
    fc.asyncProperty(anyText, async (text) => {
      const read = Object.fromEntries(await asMaestroReads(text, `Ponder ${text}`, { eventName: 'x' }));
      expect([read.name, read.label]).toEqual([text, `Ponder ${text}`]);
    }),
    RUNS,
  );
});

it('selects any identifier, and no other', async () => {
  await fc.assert(
    fc.asyncProperty(anyText, async (eventName) => {
      const read = Object.fromEntries(
        await asMaestroReads('T', 'Tap "Pay now"', { eventName, label: 'Pay now', kind: 'button' }),
      );
      expect(literalOf(read.id!)).toBe(eventName);
    }),
    RUNS,
  );
});

// In a step, a quote ends the text and `${A}` asks for a variable.
const quotable = anyText
  .map((text) => text.replace(/["“”\r\n]|\$(?=\{)/g, ''))
  .filter((text) => text !== '' && text === text.trim());

it('types and looks for any quoted text', async () => {
  await fc.assert(
    fc.asyncProperty(quotable, async (text) => {
      const read = new Map(
        await asMaestroReads('T', `Enter "${text}" in Notes and tap "${text}"`, { eventName: 'Notes', kind: 'field' }),
      );
      expect([read.get('inputText'), literalOf(read.get('text') ?? read.get('tapOn')!)]).toEqual([text, text]);
    }),
    RUNS,
  );
});
