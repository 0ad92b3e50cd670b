import { closest } from '@maestrosmith/language';
import { didYouMean, excerpt, type Finding, replacing } from '../findings.ts';
import { isDecimal } from '../grammar/scalars.ts';
import type { Flow, StringUse } from '../model.ts';
import { quote } from '../print.ts';
import type { Meaning } from '../table/types.ts';

const PERMISSION_VALUES = ['allow', 'deny', 'unset', 'always', 'inuse', 'never', 'limited'];
const SHOWN_TEXT = new Set<Meaning | undefined>(['typedText', 'textPattern', 'idPattern']);

function isPoint(text: string): boolean {
  const parts = text.split(',').map((part) => part.trim());
  const isPart = text.includes('%')
    ? (part: string): boolean => /^\d+%?$/.test(part) && parseInt(part) <= 100
    : (part: string): boolean => /^\d+$/.test(part);
  return parts.length === 2 && parts.every(isPart);
}

const FORMS: Partial<Record<Meaning, [fits: (text: string) => boolean, wanted: string]>> = {
  point: [isPoint, 'whole pixels such as "100,400", or whole percentages up to 100 such as "50%,80%"'],
  integer: [(text) => /^[-+]?\d+$/.test(text), 'a whole number, in digits alone'],
  duration: [(text) => /^\+?\d[\d_]*$/.test(text), 'milliseconds, as a whole number'],
  decimal: [isDecimal, 'a number'],
  permission: [(text) => PERMISSION_VALUES.includes(text), 'allow, deny or unset'],
};

function checkRetyping({ value, node, spec }: StringUse): Finding | undefined {
  if (value === node.text || !SHOWN_TEXT.has(spec.means)) return undefined;
  // Selectors ignore case.
  if (spec.means !== 'typedText' && value === node.text.toLowerCase()) return undefined;
  const message = `Maestro reads unquoted ${node.text} as ${excerpt(value)}. Write ${excerpt(node.text)}.`;
  return { rule: 'retyped-value', at: node, message, fix: replacing(node, quote(node.text)) };
}

function checkCut({ node, spec }: StringUse, source: string): Finding | undefined {
  if (node.style !== 'plain' || !SHOWN_TEXT.has(spec.means) || !source.startsWith(' #', node.end)) return undefined;
  if (!/\d/.test(source.charAt(node.end + 2))) return undefined;
  const message = `" #" starts a comment, so the text is only ${excerpt(node.text)}. Put all of it in quotes.`;
  return { rule: 'cut-by-comment', at: node, message };
}

function checkJoinedKey({ node, spec, key }: StringUse): Finding | undefined {
  const isShortSelector = spec.means === 'textPattern' && key !== 'text' && node.style === 'plain';
  const name = isShortSelector ? /^(?:id|text|point)(?=:\S)/.exec(node.text)?.[0] : undefined;
  if (name === undefined) return undefined;
  const message = `Maestro looks for the text ${excerpt(node.text)}. For a key, put a space after "${name}:".`;
  return { rule: 'malformed-value', at: node, message };
}

function checkForm({ value, node, spec, key }: StringUse): Finding | undefined {
  const [fits, wanted] = (spec.means && FORMS[spec.means]) ?? [];
  // A wrong `times` is an endless repeat, and reported as one.
  if (!fits || key === 'times' || value.includes('${') || fits(value)) return undefined;
  const guess = spec.means === 'permission' ? didYouMean(closest(value, PERMISSION_VALUES)) : '';
  const message = `${excerpt(value)} does not work as "${key}" when the flow runs. Write ${wanted}.${guess}`;
  return { rule: 'malformed-value', at: node, message };
}

/** Single values that are not what they look like. */
export function* checkValues({ strings, source, header }: Flow): Generator<Finding | undefined> {
  for (const use of strings) {
    if (use.spec.means) yield checkRetyping(use) ?? checkCut(use, source) ?? checkJoinedKey(use) ?? checkForm(use);
  }
  const engine = header?.get('jsEngine');
  if (engine?.value === 'rhino') {
    const message = 'Maestro has dropped Rhino, so this flow fails as it starts. Remove "jsEngine".';
    yield { rule: 'malformed-value', at: engine.node, message };
  }
}
