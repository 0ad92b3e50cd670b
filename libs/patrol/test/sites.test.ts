import fc from 'fast-check';
import { expect, test } from 'vitest';
import { literalFor, siteReader } from '../src/sites.ts';

const sitesIn = await siteReader();
const sitesOf = (statement: string) =>
  sitesIn(`// é 🧪 #no\nvoid main() async { ${statement} }`).map(({ kind, value, use }) => `${kind} ${value} ${use}`);

test.each([
  ['await $(#go).tap();', ['key go action']],
  ["await $(const ValueKey<String>('a-b')).enterText('secret');", ['key a-b action']],
  ["await $(#form).$('Go').scrollTo().tap();", ['key form action', 'text Go action']],
  ['await $.tester.tap(find.widgetWithText(TextButton, "Go"));', ['text Go action']],
  ["expect(find.text('Paid'), findsOneWidget);", ['text Paid other']],
  ["expect($(#total).text, '30');", ['key total other']],
  ["await $('Paid').waitUntilVisible();", ['text Paid other']],
  ["await $('Paid').scrollTo();", ['text Paid other']],
  ["final paid = $('Paid'); await paid.tap();", ['text Paid other']],
  ["if ($('Skip').exists) await $(#next).tap();", ['text Skip other', 'key next other']],
  ['expect($(#error), findsNothing);', ['key error absence']],
  ["await $('Row $n').tap(); await $('a' 'b').tap(); await $('a' + b).tap(); print(\"$('x')\");", []],
])('reads %s', (statement, sites) => {
  expect(sitesOf(statement)).toEqual(sites);
});

test('writes any name as one literal that reads back the same', () => {
  const name = fc.string({ unit: fc.constantFrom(...`ax'"\\$\{});/ \né`), minLength: 1 });
  const property = fc.property(name, fc.constantFrom('#old', "'old'", '"old"'), (value, old) => {
    expect(sitesIn(`void main() { $(${literalFor(old, value)}).tap(); }`)).toMatchObject([{ value, use: 'action' }]);
  });
  fc.assert(property, { seed: 6, numRuns: 300 });
});
