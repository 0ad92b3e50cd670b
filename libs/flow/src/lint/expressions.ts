import { expressionsIn, hasUnreadExpression, isAlwaysTrue, plainPart } from '../expressions.ts';
import { excerpt, type Finding } from '../findings.ts';
import type { Flow, StringUse } from '../model.ts';
import { readScript, type ScriptFacts } from './script.ts';

export interface ExpressionUse extends ScriptFacts {
  use: StringUse;
  source: string;
}

export function expressionUses({ strings }: Flow): ExpressionUse[] {
  return strings.flatMap((use) =>
    use.spec.expands ? expressionsIn(use.value).map((source) => ({ use, source, ...readScript(source) })) : [],
  );
}

const NO_DOLLAR = 'An expression cannot hold a "$": write \\x24 inside a JavaScript string, or use runScript.';

function checkString({ value, node, spec, key }: StringUse): Finding | undefined {
  const isCode = spec.means === 'condition' || spec.means === 'script';
  if (!isCode && !value.includes('${')) return undefined;
  if (!spec.expands) {
    // A path that is not there is an error of its own.
    if (spec.means?.endsWith('File')) return undefined;
    return {
      rule: 'unevaluated-script',
      at: node,
      message: `Variables are not expanded in "${key}". Write the value.`,
    };
  }
  const plain = plainPart(value);
  const unread = hasUnreadExpression(value);
  const isBare = plain === value;
  if (spec.means === 'condition' && isAlwaysTrue(value)) {
    const advice = unread ? NO_DOLLAR : 'Put the whole condition inside one ${...}.';
    return {
      rule: 'constant-condition',
      at: node,
      message: `${excerpt(value)} is text to Maestro, and always true. ${advice}`,
    };
  }
  // Maestro trims the condition of a "when", but not that of assertTrue.
  if (spec.means === 'condition' && !isBare && /\s/.test(key === 'true' ? plainPart(value.trim()) : plain)) {
    const message =
      'The space or line break outside ${...} stays in the result, so "false" counts as true. Keep to one bare ${...}, and start a block with |- or >-.';
    return { rule: 'constant-condition', at: node, message };
  }
  if (/\$\{[A-Za-z_][\w.]*$/.test(plain.slice(-200)) && !value.includes('\\${'))
    return { rule: 'unevaluated-script', at: node, message: 'This ${ is never closed, so it stays text. Add "}".' };
  if (unread)
    return { rule: 'unevaluated-script', at: node, message: `Maestro leaves this \${...} as text. ${NO_DOLLAR}` };
  if (spec.means === 'script' && /[^\s;]/.test(plain))
    return { rule: 'unevaluated-script', at: node, message: 'Code outside ${...} is never run. Put all of it inside.' };
  return undefined;
}

/** JavaScript that Maestro does not run, or cannot. */
export function* checkExpressions({ strings }: Flow, expressions: ExpressionUse[]): Generator<Finding | undefined> {
  for (const use of strings) yield checkString(use);
  for (const { use, source, syntaxError } of expressions) {
    if (syntaxError === undefined) continue;
    const advice = /^[^{]*\}/.test(source)
      ? 'An expression ends at the last "}" before the next "$". Build the whole text inside one expression.'
      : 'Fix the JavaScript, or write \\${ for plain text.';
    yield {
      rule: 'script-syntax',
      at: use.node,
      message: `${excerpt(source)} is not JavaScript (${syntaxError}). ${advice}`,
    };
  }
}
