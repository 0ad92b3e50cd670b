import fc from 'fast-check';
import { expect, it } from 'vitest';
import { applyEdits, decodeFlow, validateFlow } from '../src/index.ts';

const RUNS = { seed: 3, numRuns: 1000 };
const FLOW = `appId: a.b # the app
env: { USER: demo }
---
- launchApp:
- tapon: 007
- runFlow:
    when: { true: "\${USER == 'a'}" }
    commands:
      - inputText: |
          a
      - swipe: { start: "1,1", end: "2,2" }
      - tapOn: { id: "item[0]", below: Yes }
`;
const PIECES = [
  ...' \t\n\r"\':#-[]{},?*&!|>%$\\\0\uFEFF',
  ': ',
  '- ',
  '---\n',
  '${',
  'null',
  '__proto__: ',
  'constructor',
];
const damaged = fc
  .array(fc.tuple(fc.nat(FLOW.length), fc.nat(3), fc.constantFrom(...PIECES)), { maxLength: 3 })
  .map((cuts) => cuts.reduce((text, [at, length, piece]) => text.slice(0, at) + piece + text.slice(at + length), FLOW));

it('places every finding of a damaged flow inside it', () => {
  fc.assert(
    fc.property(damaged, (source) => {
      const lines = source.split(/\r\n?|\n/);
      for (const { line, column } of validateFlow(source).diagnostics)
        expect(column).toBeLessThanOrEqual(lines[line - 1]!.length + 1);
    }),
    RUNS,
  );
});

it('never breaks the YAML, adds a line or loses a comment by a fix', () => {
  const shape = (source: string) => {
    const { flow, diagnostics } = validateFlow(source);
    return [
      source.split('\n').length,
      flow.comments.length,
      diagnostics.filter(({ rule }) => rule === 'yaml-syntax').length,
    ];
  };
  fc.assert(
    fc.property(
      damaged,
      (source) => void expect(shape(applyEdits(source, validateFlow(source).fixes))).toEqual(shape(source)),
    ),
    RUNS,
  );
});

it('gives back the bytes that it read, or says why not', () => {
  const bytes = fc.oneof(
    fc.uint8Array(),
    fc.string({ unit: 'binary' }).map((text) => Buffer.from(`\uFEFF${text}`)),
  );
  fc.assert(
    fc.property(bytes, (content) => {
      const { source, finding } = decodeFlow(content);
      expect(finding !== undefined || Buffer.from(source!).equals(content)).toBe(true);
    }),
    RUNS,
  );
});
