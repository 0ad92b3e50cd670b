import type { Role, Screen } from '@maestrosmith/contracts';

export interface Widget {
  depth: number;
  type: string;
  key?: string;
  text?: string;
}

interface InspectorNode {
  description?: unknown;
  textPreview?: unknown;
  children?: unknown;
}

const MAX_WIDGETS = 2000;
const ROLES: [RegExp, Role][] = [
  [/Button$|^ListTile$/, 'button'],
  [/Text(?:Form)?Field$/, 'field'],
  [/^(?:Checkbox|Switch|Radio)/, 'toggle'],
  [/(?:Progress|Activity)Indicator$/, 'progress'],
  [/^(?:Cupertino)?(?:Alert|Simple)?Dialog$|^BottomSheet$/, 'dialog'],
  [/^(?:ErrorWidget|SnackBar)$/, 'alert'],
];
const NAME = /^([A-Z_]\w*)(?:<[^[(]*>)?(?:-\[<'(.*?)'>\]|-\[<(\d+)>\])?/;

function roleOf(type: string): Role | undefined {
  return ROLES.find(([form]) => form.test(type))?.[1];
}

function widgetOf(description: string, depth: number, text?: string): Widget {
  const [, type = '', key, intKey] = NAME.exec(description) ?? [];
  return { depth, type, key: key ?? intKey, text };
}

/** Most of a tree is layout. This keeps what a finder could name, and numbers the depths anew. */
function nameableWidgets(widgets: Widget[]): Widget[] {
  const above: Widget[] = [];
  const kept: Widget[] = [];
  for (const widget of widgets) {
    while ((above.at(-1)?.depth ?? -1) >= widget.depth) above.pop();
    const { type, key, text } = widget;
    // A Text holds a RichText that says the same.
    const repeats = key === undefined && text !== undefined && above.at(-1)?.text === text;
    if (repeats || (key === undefined && !text && !roleOf(type))) continue;
    kept.push({ ...widget, depth: above.length });
    above.push(widget);
  }
  return kept.slice(0, MAX_WIDGETS);
}

/** Reads the inspector's JSON. Gives nothing for any other text, which the server sends with no error flag. */
export function readInspectorTree(json: string): Widget[] | undefined {
  let root: InspectorNode | null;
  try {
    root = JSON.parse(json) as InspectorNode | null;
  } catch {
    return undefined;
  }
  if (typeof root?.description !== 'string') return undefined;
  const widgets: Widget[] = [];
  const waiting: [InspectorNode | null, number][] = [[root, 0]];
  for (let next = waiting.pop(); next; next = waiting.pop()) {
    const [node, depth] = next;
    const text = typeof node?.textPreview === 'string' ? node.textPreview : undefined;
    widgets.push(widgetOf(String(node?.description), depth, text));
    if (Array.isArray(node?.children)) for (const child of node.children.toReversed()) waiting.push([child, depth + 1]);
  }
  return nameableWidgets(widgets);
}

/** Reads the last `debugDumpApp()` in a log, and says which lines belong to dumps. */
export function readDump(log: string[]): { widgets: Widget[]; lines: Set<number> } {
  const lines = new Set<number>();
  let widgets: Widget[] = [];
  for (const [at, line] of log.entries()) {
    if (/Binding - (?:DEBUG|PROFILE) MODE/.test(line)) widgets = [];
    const branch = /[└├](?=[A-Z_])/.exec(line);
    if (!branch) continue;
    const description = line.slice(branch.index + 1);
    const text = /^Text(?:-\[.*?\])?\("(.*?)"[,)]/.exec(description)?.[1];
    widgets.push(widgetOf(description, branch.index, text));
    lines.add(at);
  }
  return { widgets: nameableWidgets(widgets), lines };
}

/** A widget tree has no geometry, so every box is empty. */
export function screenOf(widgets: Widget[], source: string): Screen {
  const lastAtDepth: number[] = [];
  const nodes = widgets.map(({ depth, type, key, text }, at) => {
    lastAtDepth[depth] = at;
    const box = { x: 0, y: 0, width: 0, height: 0 };
    return { parent: lastAtDepth[depth - 1] ?? -1, id: key, text, role: roleOf(type), box };
  });
  return { width: 0, height: 0, nodes, source };
}

export function outlineOf(widgets: Widget[]): string {
  return widgets
    .map(({ depth, type, key, text }) =>
      ['  '.repeat(depth) + type, key && `key=${JSON.stringify(key)}`, text && JSON.stringify(text)]
        .filter(Boolean)
        .join(' '),
    )
    .join('\n');
}
