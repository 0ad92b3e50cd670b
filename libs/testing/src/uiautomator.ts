import { APP_ID, PHONE_SIZE, type Widget } from './phone-app.ts';

export interface DumpNode {
  attributes: Record<string, string>;
  children: DumpNode[];
}

const CLASSES: Record<Widget['kind'], string> = {
  text: 'android.view.View',
  button: 'android.widget.Button',
  field: 'android.widget.EditText',
  toggle: 'android.widget.CheckBox',
  list: 'android.widget.ScrollView',
};
const ENTITIES: Record<string, string | undefined> = { '&': '&amp;', '<': '&lt;', '>': '&gt;' };

/** Like Android's serializer, it puts a value that has a double quote between single ones. */
function attribute([name, value]: [string, string]): string {
  const mark = value.includes('"') ? "'" : '"';
  const escaped = value.replace(
    new RegExp(`[&<>\\n\\r\\t${mark}]`, 'g'),
    (char) => ENTITIES[char] ?? `&#${char.charCodeAt(0)};`,
  );
  return ` ${name}=${mark}${escaped}${mark}`;
}

function element({ attributes, children }: DumpNode): string {
  const start = `<node${Object.entries(attributes).map(attribute).join('')}`;
  return children.length > 0 ? `${start}>${children.map(element).join('')}</node>` : `${start} />`;
}

export function printDump(roots: DumpNode[], rotation = 0): string {
  const declaration = "<?xml version='1.0' encoding='UTF-8' standalone='yes' ?>";
  return `${declaration}<hierarchy rotation="${rotation}">${roots.map(element).join('')}</hierarchy>`;
}

/** As Flutter shows a widget: its label in `content-desc`, and only a field's value in `text`. */
function nodeOf({ kind, id = '', label = '', value = '', checked, focused, box, children = [] }: Widget): DumpNode {
  const attributes = {
    text: value,
    'resource-id': id,
    class: CLASSES[kind],
    package: APP_ID,
    'content-desc': label,
    checkable: String(kind === 'toggle'),
    checked: String(checked ?? false),
    clickable: String(kind !== 'text' && kind !== 'list'),
    enabled: 'true',
    focused: String(focused ?? false),
    scrollable: String(kind === 'list'),
    password: 'false',
    selected: 'false',
    bounds: `[${box.x},${box.y}][${box.x + box.width},${box.y + box.height}]`,
  };
  return { attributes, children: children.map(nodeOf) };
}

export function dumpWidgets(widgets: Widget[], rotation: number): string {
  return printDump([nodeOf({ kind: 'text', box: { x: 0, y: 0, ...PHONE_SIZE }, children: widgets })], rotation);
}
