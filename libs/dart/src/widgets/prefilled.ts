import { escapeRegex } from '@maestrosmith/registry';
import { argumentNamed, type Call, type Expression, lastName } from '../syntax/ast.ts';

/** What follows the `=` of a controller that is made with a text. */
const MADE_WITH_TEXT = String.raw`\w*TextEditingController\s*(?:\(\s*text\b|\.fromValue\b|\(\s*\)\s*\.\.(?:text|value)\b)`;

function isEmpty(value: Expression): boolean {
  return value.kind === 'constant' || (value.kind === 'string' && value.holes.length === 0 && !value.parts.join(''));
}

/** Whether a call gives its field a first value, or a controller that the same file puts text into. */
export function isPrefilled(call: Call): boolean {
  const initial = argumentNamed(call, 'initialValue')?.value;
  if (initial) return !isEmpty(initial);
  const controller = argumentNamed(call, 'controller')?.value;
  if (!controller) return false;
  if (controller.kind === 'call') return argumentNamed(controller, 'text') !== undefined;
  const name = lastName(controller);
  const filling = String.raw`\s*(?:=\s*${MADE_WITH_TEXT}|[?!]?\.(?:text|value)\s*=(?!=|\s*(?:''|"")\s*;))`;
  return name !== undefined && new RegExp(`(?<![\\w$])${escapeRegex(name)}${filling}`).test(call.file.source);
}
