import type { Screen, ScreenNode } from '@maestrosmith/contracts';

const MAX_LINES = 400;
const MAX_TEXT_CHARS = 120;
const MAX_INDENT = 20;

function quoted(text: string): string {
  return JSON.stringify(text.length > MAX_TEXT_CHARS ? `${text.slice(0, MAX_TEXT_CHARS).toWellFormed()}…` : text);
}

function statesOf(node: ScreenNode): string[] {
  return [
    node.tappable && !node.role && 'tappable',
    node.scrollable && 'scrollable',
    node.enabled === false && 'disabled',
    node.checked ? 'checked' : node.checked === false && node.role === 'toggle' && 'unchecked',
    node.selected && 'selected',
    node.expanded && 'expanded',
    node.focused && 'focused',
    node.secure && 'secure',
    node.coveredBy && `covered by ${node.coveredBy.replace(/\s+/g, ' ')}`,
  ].filter((state) => typeof state === 'string');
}

/** Empty for a node that only lays out others. */
function lineOf(node: ScreenNode): string {
  const { id, role, text, label, hint, box } = node;
  const names = [
    role,
    text?.trim() && !node.secure && quoted(text),
    id && `id=${quoted(id)}`,
    label?.trim() && label !== text && `label=${quoted(label)}`,
    hint?.trim() && hint !== text && hint !== label && `hint=${quoted(hint)}`,
  ].filter(Boolean);
  if (names.length === 0 && !node.tappable && !node.scrollable && !node.secure) return '';
  const states = statesOf(node);
  const [x, y, width, height] = [box.x, box.y, box.width, box.height].map(Math.round);
  return [...names, ...(states.length > 0 ? [`(${states.join(', ')})`] : []), `@${x},${y} ${width}x${height}`].join(
    ' ',
  );
}

/** The app's named or interactive elements, one a line, each indented under the nearest listed one around it. */
export function screenOutline(screen: Screen): string {
  const childIndents: number[] = [];
  const lines: string[] = [];
  for (const node of screen.nodes) {
    const indent = childIndents[node.parent] ?? 0;
    const line = node.system ? '' : lineOf(node);
    childIndents.push(line ? Math.min(indent + 1, MAX_INDENT) : indent);
    if (line) lines.push('  '.repeat(indent) + line);
  }
  const notes = [
    lines.length === 0 && '(no named or interactive elements)',
    lines.length > MAX_LINES && `(and ${lines.length - MAX_LINES} more)`,
    screen.partial && '(part of the screen could not be read)',
  ];
  return [...lines.slice(0, MAX_LINES), ...notes.filter(Boolean)].join('\n');
}
