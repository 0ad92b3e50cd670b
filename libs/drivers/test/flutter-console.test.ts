import { describe, expect, it } from 'vitest';
import { FlutterConsole } from '../src/web/exceptions.ts';

const STACK = ['at Object.f (http://app/main.dart.js:3168:20)', '    at a0x.$0 (http://app/main.dart.js:32605:269)'];
const BANNER = '══╡ EXCEPTION CAUGHT BY WIDGETS LIBRARY ╞═══════';
const PARAGRAPH = ['The following StateError was thrown building Basket:', 'Bad state: no rows'];

/** The messages of one burst are printed at the same moment. */
function read(...bursts: string[][]): string[] {
  const flutter = new FlutterConsole();
  return bursts.flatMap((burst, at) => burst.flatMap((message) => flutter.read(message, at * 100) ?? []));
}

describe("Flutter's console", () => {
  it("gives a release build's first exception whole and once, and each later one", () => {
    const found = read(['Saving'], ['Bad state: no rows', 'in the basket'], STACK, [
      'Another exception was thrown: RangeError',
    ]);
    expect(found).toEqual(['Bad state: no rows\nin the basket', 'RangeError']);
  });

  it.each([
    ['line by line', [BANNER, ...PARAGRAPH, '', 'The relevant widget was:']],
    ['in one message', [[BANNER, ...PARAGRAPH, '', 'The relevant widget was:'].join('\n')]],
  ])("gives the first paragraph of a debug build's banner, printed %s", (_how, messages) => {
    expect(read(messages)).toEqual([PARAGRAPH.join('\n')]);
  });

  it('passes over what an app catches and prints itself', () => {
    expect(read(['Exception: offline', STACK.join('\n')], ['Meet', '  at noon'])).toEqual([]);
  });
});
