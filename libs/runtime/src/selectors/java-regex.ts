import { worstCost } from './java-regex/cost.ts';
import { emit } from './java-regex/emit.ts';
import { parse } from './java-regex/parse.ts';
import type { Part } from './java-regex/tree.ts';

/** Some tens of milliseconds. */
const CHEAP_STEPS = 5_000_000;
const SURELY_FITS_CHARS = 200;
/** V8 takes seconds to compile more of these, and cannot be stopped meanwhile. */
const MOST = { unicodeEscapes: 32, unicodeClasses: 1000, repeats: 500 };

/** A `RangeError` is nesting too deep for the stack, which Java refuses too. */
function unlessRefused<Result>(work: () => Result): Result | undefined {
  try {
    return work();
  } catch (error) {
    if (error instanceof SyntaxError || error instanceof RangeError) return undefined;
    throw error;
  }
}

function isTooDear(pattern: string, source: string): boolean {
  const escapes = (pattern.match(/\\./gs) ?? []).filter((escape) => /[bBXpP]/.test(escape));
  const count = (part: string): number => source.split(part).length - 1;
  return escapes.length > MOST.unicodeEscapes || count('\\p{') > MOST.unicodeClasses || count('){') > MOST.repeats;
}

/** V8 finds a pattern too large only on first use. Starting after the `^` compiles it and runs none of it. */
function compileNow(regex: RegExp): void {
  const probe = new RegExp(regex.source, `${regex.flags}y`);
  probe.lastIndex = 1;
  probe.test('\u0100\u0100');
}

/**
 * A regex that matches a whole value as Java 17 does with Maestro's flags, or nothing if Java refuses the pattern.
 * `\N{name}`, `\b{g}` and the rarer `\p{InBlock}` names are refused too, for want of Unicode's tables. So is a
 * pattern with dozens of `\b`, `\X` or `\p`, or hundreds of quantifiers.
 */
export function javaRegex(pattern: string): RegExp | undefined {
  return unlessRefused(() => {
    const { source, flags } = emit(parse(pattern));
    if (isTooDear(pattern, source)) return undefined;
    const regex = new RegExp(source, flags);
    if (pattern.length > SURELY_FITS_CHARS) compileNow(regex);
    return regex;
  });
}

/** False only when matching is surely quick, on values of up to 50 KB. */
export function mayBacktrackBadly(pattern: string): boolean {
  const tree: Part | undefined = unlessRefused(() => parse(pattern).root);
  return (unlessRefused(() => tree && worstCost(tree)) ?? Infinity) > CHEAP_STEPS;
}
