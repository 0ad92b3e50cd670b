import { closest } from '@maestrosmith/language';
import { didYouMean, excerpt, replacing, type TextEdit } from '../findings.ts';
import type { RuleName } from '../lint/rules.ts';
import { quote } from '../print.ts';
import type { EnumSpec, StringSpec } from '../table/types.ts';
import { TRAITS } from '../table/values.ts';
import type { ScalarNode } from '../yaml/nodes.ts';
import { boolOf, floatOf, integerOf, retype } from '../yaml/scalars.ts';
import { respelling } from './suggest.ts';

export type ScalarResult<Read> = { value: Read } | { rule: RuleName; message: string; fix?: TextEdit };

const JAVA_DECIMAL = /^\s*[-+]?(?:\d+(?:\.\d*)?|\.\d+)(?:[eE][-+]?\d+)?[fFdD]?\s*$/;

export function isDecimal(text: string): boolean {
  return JAVA_DECIMAL.test(text);
}

function noteOnVariables(text: string): string {
  return text.includes('${') ? ' Variables are not expanded here.' : '';
}

function wrongType(key: string, wanted: string, { text }: ScalarNode): ScalarResult<never> {
  return { rule: 'wrong-type', message: `"${key}" takes ${wanted}, not ${excerpt(text)}.${noteOnVariables(text)}` };
}

function problemWithMeaning(value: string, { means }: StringSpec): string | undefined {
  if (means === 'geoPoint') {
    const parts = value.split(',');
    if (parts.length !== 2 || !parts.every(isDecimal))
      return `${excerpt(value)} is not a point. Write "latitude,longitude" in numbers.`;
  }
  if (means === 'traits') {
    const wrong = value.split(' ').find((trait) => !TRAITS.includes(trait.toLowerCase().replaceAll('_', '-')));
    if (wrong !== undefined) return `${excerpt(wrong)} is not a trait. Use ${TRAITS.join(', ')}, separated by spaces.`;
  }
  return undefined;
}

export function readString(node: ScalarNode, spec: StringSpec, key: string): ScalarResult<string> {
  const value = spec.reading === 'retyped' ? retype(node) : node.text;
  const tooLong =
    spec.reading === 'retyped' && spec.means === 'typedText' && node.type === 'int' && !fitsBits(node.text, 64);
  if (value === undefined || tooLong || (spec.reading === 'stringOnly' && node.type !== 'string')) {
    return {
      rule: 'wrong-type',
      message: `Maestro cannot read unquoted ${node.text} as text here. Write ${excerpt(node.text)}.`,
      fix: node.type === 'null' ? undefined : replacing(node, quote(node.text)),
    };
  }
  const problem = problemWithMeaning(value, spec);
  return problem === undefined ? { value } : { rule: 'invalid-value', message: `"${key}": ${problem}` };
}

function fitsBits(text: string, bits: number): boolean {
  const value = integerOf(text);
  return BigInt.asIntN(bits, value) === value;
}

export function readBool(node: ScalarNode, key: string): ScalarResult<boolean> {
  if (node.type === 'bool') return { value: boolOf(node.text) };
  if (node.type === 'int') return { value: integerOf(node.text) !== 0n };
  if (/^\s*(?:true|True|TRUE|false|False|FALSE|)\s*$/.test(node.text)) return { value: boolOf(node.text.trim()) };
  return wrongType(key, 'true or false', node);
}

export function readNumber(node: ScalarNode, key: string, whole: boolean): ScalarResult<number> {
  let value = NaN;
  if (node.type === 'int') value = Number(integerOf(node.text));
  else if (node.type === 'float') value = floatOf(node.text);
  else if (whole ? /^\s*(?:[-+]?\d+\s*)?$/.test(node.text) : isDecimal(node.text)) value = parseFloat(node.text) || 0;
  if (!whole) return Number.isNaN(value) ? wrongType(key, 'a number', node) : { value };
  return Math.abs(value) < 2 ** 31 ? { value: Math.trunc(value) } : wrongType(key, 'a whole number', node);
}

const ENUM_MATCHES: Record<EnumSpec['match'], (text: string, value: string) => boolean> = {
  exact: (text, value) => text === value,
  anyCase: (text, value) => text.toLowerCase() === value.toLowerCase(),
  oneCase: (text, value) => text === value || text === value.toLowerCase(),
  loose: (text, value) => text.replaceAll('_', '').toUpperCase() === value.replaceAll('_', ''),
  substring: (text, value) => text.includes(value),
};

export function readEnum(node: ScalarNode, spec: EnumSpec, key: string): ScalarResult<string> {
  const { text } = node;
  if (spec.expands && text.includes('${')) return { value: text };
  const value = spec.values.find((candidate) => ENUM_MATCHES[spec.match](text, candidate));
  if (value !== undefined) return { value };
  const advice = didYouMean(closest(text, spec.values)) || ` Use one of: ${spec.values.join(', ')}.`;
  return {
    rule: 'invalid-value',
    message: `${excerpt(text)} is not a value of "${key}".${noteOnVariables(text)}${advice}`,
    fix: respelling(node, spec.values),
  };
}
