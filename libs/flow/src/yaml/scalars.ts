import type { ScalarNode, ScalarType } from './nodes.ts';

// Maestro reads YAML 1.1 through SnakeYAML and Jackson. These are their rules, not the specification's.
const BOOLEAN = /^(?:yes|Yes|YES|no|No|NO|true|True|TRUE|false|False|FALSE|on|On|ON|off|Off|OFF)$/;
const NULL = /^(?:~|null|Null|NULL|)$/;
const INTEGER = /^[-+]?(?:0b_*[01][01_]*|0x_*[\da-fA-F][\da-fA-F_]*|0_*[0-7][0-7_]*|0|[1-9][\d_]*)$/;
const FLOAT =
  /^(?:[-+]?(?:\d[\d_]*(?:\.[\d_]*(?:[eE][-+]?\d+)?|[eE][-+]?\d+|(?::[0-5]?\d)+\.[\d_]*)|\.[\d_]+(?:[eE][-+]?\d+)?|\.(?:inf|Inf|INF))|\.(?:nan|NaN|NAN))$/;
const LONGEST_TYPED = 1024;

export function typeOfPlain(text: string): ScalarType {
  if (text.length <= 5) {
    if (NULL.test(text)) return 'null';
    if (BOOLEAN.test(text)) return 'bool';
  }
  if (text.charCodeAt(0) > 57 || text.length > LONGEST_TYPED) return 'string';
  if (INTEGER.test(text)) return 'int';
  return FLOAT.test(text) ? 'float' : 'string';
}

export function boolOf(text: string): boolean {
  return /^(?:yes|true|on)$/i.test(text);
}

export function integerOf(text: string): bigint {
  const digits = text.replace(/^[-+]|_/g, '');
  const size = BigInt(/^0\d/.test(digits) ? `0o${digits}` : digits);
  return text.startsWith('-') ? -size : size;
}

/** NaN for the forms that SnakeYAML calls floats and Jackson cannot read: `12:30.5`, `.inf`. */
export function floatOf(text: string): number {
  return Number(text.replaceAll('_', ''));
}

/** Java's `Double.toString`. */
function printDouble(value: number): string {
  const size = Math.abs(value);
  if (size === Infinity) return String(value);
  if (size === 0) return Object.is(value, -0) ? '-0.0' : '0.0';
  if (size >= 1e-3 && size < 1e7) return Number.isInteger(value) ? `${value}.0` : String(value);
  const [mantissa = '', exponent] = value.toExponential().split('e');
  return `${mantissa.includes('.') ? mantissa : `${mantissa}.0`}E${Number(exponent)}`;
}

/** The text that is left once Maestro has converted a scalar and printed it back. Nothing if that fails. */
export function retype({ type, text }: ScalarNode): string | undefined {
  if (type === 'bool') return String(boolOf(text));
  if (type === 'int') return String(integerOf(text));
  if (type !== 'float') return text;
  const value = floatOf(text);
  return Number.isNaN(value) ? undefined : printDouble(value);
}
