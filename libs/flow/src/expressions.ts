/** Maestro's own reading of `${...}`: up to the last `}` before the next `$`. */
const EXPRESSION = /(?<!\\)\$\{([^$]*)\}/g;
const ESCAPED = /\\(\$\{[^$]*\})/g;

/** The JavaScript sources that Maestro evaluates in a string. */
export function expressionsIn(text: string): string[] {
  return text.includes('${') ? [...text.matchAll(EXPRESSION)].map((match) => match[1] ?? '') : [];
}

export function hasExpression(text: string): boolean {
  return expressionsIn(text).length > 0;
}

/** Expands a string as Maestro does, with `evaluate` in the place of its JavaScript engine. */
export function expand(text: string, evaluate: (source: string) => string): string {
  return text
    .replace(EXPRESSION, (_whole, source: string) => (source.trim() === '' ? '' : evaluate(source)))
    .replace(ESCAPED, '$1');
}

/** Text that comes out of expansion as it went in. */
export function escapeExpressions(text: string): string {
  return text.replace(/\$\{[^$]*\}/g, '\\$&');
}

/** Maestro judges a condition by its text, after expansion. */
export function isTruthy(text: string): boolean {
  if (text.trim() === '' || text === 'undefined' || text === 'null' || text.toLowerCase() === 'false') return false;
  return Number(text) !== 0 || /[box]/i.test(text);
}

/** What stays of a string when its expressions and escapes are taken out. */
export function plainPart(text: string): string {
  return expand(text.replaceAll('\\${', '{'), () => '');
}

/** Whether Maestro leaves a `${...}` as text, because it holds a "$". */
export function hasUnreadExpression(text: string): boolean {
  return /\$\{.*\}/s.test(plainPart(text).slice(0, 2000));
}

/** Whether a condition has text outside its expressions that makes it true, whatever they give. */
export function isAlwaysTrue(condition: string): boolean {
  const plain = plainPart(condition);
  return plain === condition ? isTruthy(condition) : /[^\s\d.]/.test(plain);
}
