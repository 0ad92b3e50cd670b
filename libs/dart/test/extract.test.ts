import { scratchFolder } from '@maestrosmith/testing/scratch';
import fc from 'fast-check';
import { expect, it } from 'vitest';
import { extractRegistry } from '../src/index.ts';

async function idsIn(body: string) {
  const { registry } = await extractRegistry(scratchFolder({ 'lib/a.dart': `List<Widget> build() => [\n${body}\n];` }));
  return registry.widgets.map(({ eventName }) => eventName);
}

it('finds literal identifiers and event names, and nothing in comments, strings or other arguments', async () => {
  const body = `
    Semantics(identifier: 'one', child: Text("Semantics(identifier: 'quoted')")),
    // Semantics(identifier: 'commented'),
    const Semantics(label: 'x', identifier: "two" '_joined'),
    Purchase(identifier: 'sku'),
    TappableWidget(eventName: r'raw$name', child: Icon(key: Key('key'))),`;
  expect(await idsIn(body)).toEqual(['one', 'two_joined', 'raw$name']);
});

it('reads any identifier back from its Dart literal', async () => {
  const ids = [...new Set(fc.sample(fc.string({ unit: 'grapheme', minLength: 1 }), { seed: 1, numRuns: 100 }))].filter(
    (id) => id.trim(),
  );
  const literals = ids.map((id) => JSON.stringify(id).replaceAll('$', '\\$'));
  expect(await idsIn(literals.map((literal) => `Semantics(identifier: ${literal}),`).join('\n'))).toEqual(ids);
});
