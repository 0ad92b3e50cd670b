import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { MaestroSmithError, parseJson } from '../src/index.ts';

describe('parseJson', () => {
  it('reads comments and trailing commas', () => {
    expect(parseJson('// mine\n{"a": [1, 2,], /* x */}', 'f')).toEqual({ a: [1, 2] });
  });

  it('names the place of a fault without quoting it', () => {
    expect(() => parseJson('{\n  "token": hunter2 }', 'f.json')).toThrow(
      /^f.json, line 2, column 12, is not valid JSON: invalid symbol.$/,
    );
  });

  it('refuses endless nesting', () => {
    expect(() => parseJson('['.repeat(100_000), 'f')).toThrow('nested too deeply');
  });

  it('gives a value or its own error for damaged JSON', () => {
    const outcome = (text: string) => {
      try {
        return parseJson(text, 'f') !== undefined;
      } catch (error) {
        return error instanceof MaestroSmithError;
      }
    };
    const damaged = fc.tuple(fc.json(), fc.nat(30), fc.string()).map(([json, at, junk]) => json.slice(0, at) + junk);
    fc.assert(
      fc.property(damaged, (text) => void expect(outcome(text)).toBe(true)),
      { seed: 1 },
    );
  });
});
