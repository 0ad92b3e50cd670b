import assert from 'node:assert/strict';
import { decodeText, parseJson } from '@maestrosmith/contracts';
import { Catalog, diffRegistries, escapeRegex, MAX_REGISTRY_BYTES, readRegistry } from '@maestrosmith/registry';
import { javaRegex, mayBacktrackBadly } from '../../../libs/runtime/src/selectors/java-regex.ts';
import { examples, MB, type Reader, tokens } from '../reader.ts';
import { catalog, REGISTRY } from '../samples.ts';

const JSON_TOKENS = tokens('{"a":¦"a":1,¦[],¦{},¦0,¦//\n¦/*¦*/¦\\u0000¦\\ud800¦true¦aB¦a_¦a/¦.*¦{"eventName":"a"},');

export const readers: Record<string, Reader> = {
  registry: {
    seeds: [JSON.stringify(REGISTRY).replaceAll('{"event', '\n{"event')],
    tokens: JSON_TOKENS,
    limit: MAX_REGISTRY_BYTES,
    read(text) {
      const registry = readRegistry(Buffer.from(text), 'registry.json');
      new Catalog(registry).relevantTo(['Tap Verify'], 2);
      const renamed = registry.widgets.map((widget) => ({ ...widget, eventName: `${widget.eventName}_button` }));
      diffRegistries(registry, { widgets: renamed });
      diffRegistries(catalog.registry, registry);
    },
  },
  json: {
    seeds: [...examples(/\.json$/), '// A note\n{ "a": [1, 2.5e3, null,], /* b */ "c": "é😀", }'],
    tokens: JSON_TOKENS,
    limit: 10 * MB,
    read: (text) => parseJson(decodeText(Buffer.from(text)), 'a.json'),
    check(text) {
      const sound = `{}${text.toWellFormed().replaceAll('\0', '')}`;
      // UTF-16 with no mark is known by its words, which a damaged text may not have.
      for (const bytes of [Buffer.from(sound), Buffer.from(`\uFEFF${sound}`), Buffer.from(`\uFEFF${sound}`, 'utf16le')])
        assert.equal(decodeText(bytes), sound);
      parseJson(decodeText(Buffer.from(text, 'latin1')), 'a.json');
    },
  },
  regex: {
    seeds: [
      String.raw`(?i)Total: \$\d{1,3}(?:,\d{3})*+\.\d\d`,
      String.raw`^(?<word>[\p{L}&&[^a-f]]+?)\s\k<word>\b|\Qa.b\E$`,
      String.raw`(?x) (?>a|b)(?<!c)(?=\x{1F600}\R) [\w\-]\1 # note`,
    ],
    tokens: tokens(String.raw`(?:¦(?i)¦(?<=¦(a)¦a|¦a*¦a?+¦{2,}¦[a¦&&¦[^¦\Q¦\E¦\b¦\X¦\1¦\p{IsLatin}¦\0¦\c¦\u¦a-z`),
    limit: MB,
    read: (text) => [javaRegex(text), mayBacktrackBadly(text)],
    check(text) {
      if (!mayBacktrackBadly(text)) javaRegex(text)?.test('Total: $1,000.00');
      assert(javaRegex(escapeRegex(text))?.test(text), 'An escaped text does not match itself');
    },
  },
};
