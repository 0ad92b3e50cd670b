export type PlainValue = string | number | boolean | PlainValue[] | PlainMap;
export interface PlainMap {
  [key: string]: PlainValue | undefined;
}

/** A command as data: a bare name, or `{name: arguments}`. Strings are what Maestro is to read, escapes included. */
export type PlainCommand = string | PlainMap;

const SHORT_ESCAPES: Record<string, string> = { '"': '\\"', '\\': '\\\\', '\n': '\\n', '\r': '\\r', '\t': '\\t' };
// Controls, what YAML 1.1 takes for a line break, and what SnakeYAML refuses to read.
const UNPRINTABLE = /[\x00-\x1f\x7f-\x9f\u2028\u2029\ufeff\ufffe\uffff\ud800-\udfff]/gu;

export function quote(text: string): string {
  const escaped = text
    .replace(/["\\\n\r\t]/g, (char) => SHORT_ESCAPES[char] ?? char)
    .replace(UNPRINTABLE, (char) => `\\u${char.charCodeAt(0).toString(16).padStart(4, '0')}`);
  return `"${escaped}"`;
}

/** One comment line, whatever the text holds. */
export function printComment(text: string): string {
  return `# ${text.replace(UNPRINTABLE, ' ').replace(/\s+/g, ' ').trim()}`.trimEnd();
}

export function printScalar(value: string | number | boolean): string {
  return typeof value === 'string' ? quote(value) : String(value);
}

const COMMAND_LISTS = new Set(['commands', 'onFlowStart', 'onFlowComplete']);

export function indent(lines: string[], by: string): string[] {
  return lines.map((line) => (line === '' ? line : by + line));
}

function printItem(lines: string[]): string[] {
  return lines.map((line, at) => (at === 0 ? '- ' : '  ') + line);
}

function printValue(value: PlainValue, key?: string): string[] {
  if (typeof value !== 'object') return [printScalar(value)];
  if (!Array.isArray(value)) return printMap(value);
  const holdsCommands = key !== undefined && COMMAND_LISTS.has(key);
  return value.flatMap((item) => printItem(holdsCommands && typeof item === 'string' ? [item] : printValue(item)));
}

/** Lines of printable ASCII that a literal block gives back unchanged. */
const BLOCK = /^[!-~][ -~]*(?:\n *[!-~][ -~]*)+$/;

export function printMap(map: PlainMap): string[] {
  return Object.entries(map).flatMap(([key, value]) => {
    if (value === undefined) return [];
    if (typeof value !== 'object' && BLOCK.test(key))
      return ['? |-', ...indent(key.split('\n'), '  '), `: ${printScalar(value)}`];
    const name = /^[A-Za-z_][\w.-]*$/.test(key) ? key : quote(key);
    const lines = printValue(value, key);
    if (typeof value !== 'object') return [`${name}: ${lines.join('')}`];
    if (lines.length === 0) return [`${name}: ${Array.isArray(value) ? '[]' : '{}'}`];
    return [`${name}:`, ...indent(lines, '  ')];
  });
}

/** Lines of a block list, with every string quoted. */
export function printCommands(commands: PlainCommand[]): string[] {
  return printValue(commands, 'commands');
}

export function commandName(command: PlainCommand): string {
  return typeof command === 'string' ? command : (Object.keys(command)[0] ?? '');
}
