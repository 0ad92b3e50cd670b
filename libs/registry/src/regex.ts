import { RE2JS } from 're2js';

const MAESTRO_FLAGS = RE2JS.CASE_INSENSITIVE | RE2JS.DOTALL | RE2JS.MULTILINE;
const MAX_SOURCE_CHARS = 2000;
const MAX_PROGRAM_SIZE = 2000;

export type WholeMatcher = (value: string) => boolean;

export function escapeRegex(text: string): string {
  return text.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&');
}

/** The one string that a pattern stands for, when it has no live operator. */
export function literalOf(pattern: string): string | undefined {
  if (!pattern.includes('\\')) return /[\^$.*+?()[\]{}|]/.test(pattern) ? undefined : pattern;
  const bare = pattern.replace(/\\[^A-Za-z0-9]/g, '');
  return /[\\^$.*+?()[\]{}|]/.test(bare) ? undefined : pattern.replace(/\\(.)/gs, '$1');
}

/**
 * Compiles a pattern with Maestro's flags. RE2 matches in linear time, so no pattern can hang us.
 * Gives nothing for what RE2 cannot run: a broken or huge pattern, look-around, back-references.
 */
export function compileWhole(pattern: string): WholeMatcher | undefined {
  if (pattern.length > MAX_SOURCE_CHARS) return undefined;
  try {
    const compiled = RE2JS.compile(pattern, MAESTRO_FLAGS);
    return compiled.programSize() > MAX_PROGRAM_SIZE ? undefined : (value) => compiled.testExact(value);
  } catch {
    return undefined;
  }
}
