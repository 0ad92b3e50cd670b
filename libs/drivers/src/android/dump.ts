import type { Screen } from '@maestrosmith/contracts';
import { androidRole } from './roles.ts';
import { type Branch, readBounds, type Size, visibleNodes } from './visible-nodes.ts';
import { parseXml, type XmlElement } from './xml.ts';

export const DUMP_SOURCE = 'uiautomator';

const END = '</hierarchy>';
/** Only the bars: the shade and the dialogs of System UI are things that a flow may work with. */
const BAR_ID =
  /^(?:android:id\/(?:status|navigation)BarBackground$|com\.android\.systemui:id\/(?:status|navigation)_bar)/;
const KEYBOARD_PACKAGE = /\.inputmethod\.|\.honeyboard$|\.swiftkey$/;

function branchOf({ attributes, children }: XmlElement, inSystem: boolean): Branch {
  const flag = (name: string): boolean | undefined =>
    attributes[name] === undefined ? undefined : attributes[name] === 'true';
  const system =
    inSystem || BAR_ID.test(attributes['resource-id'] ?? '') || KEYBOARD_PACKAGE.test(attributes.package ?? '');
  return {
    node: {
      id: attributes['resource-id'],
      text: attributes.text,
      hint: attributes.hint,
      label: attributes['content-desc'],
      role: androidRole(attributes.class, attributes['content-desc'], flag('checkable')),
      box: readBounds(attributes.bounds),
      enabled: flag('enabled'),
      checked: flag('checked'),
      focused: flag('focused'),
      selected: flag('selected'),
      tappable: flag('clickable'),
      scrollable: flag('scrollable') || undefined,
      secure: flag('password') || undefined,
      system: system || undefined,
    },
    children: children.map((child) => branchOf(child, system)),
  };
}

/**
 * Reads the XML of `uiautomator dump`, whatever is printed around it. Gives nothing if it is absent or cut off.
 * `upright` is the display's size when it is not rotated: the dump holds only one window, which may be a dialog.
 */
export function readDump(output: string, upright: Size): Screen | undefined {
  const [start, end] = [output.indexOf('<hierarchy'), output.lastIndexOf(END)];
  const root = start >= 0 && end > start ? parseXml(output.slice(start, end + END.length)) : undefined;
  if (!root) return undefined;
  const sideways = Number(root.attributes.rotation) % 2 === 1;
  const size = sideways ? { width: upright.height, height: upright.width } : upright;
  const roots = root.children.map((child) => branchOf(child, false));
  return { ...size, nodes: visibleNodes(roots, size), source: DUMP_SOURCE };
}

/** The package of the dump's window. */
export function appInDump(output: string): string | undefined {
  return / package="([a-z][\w.]*)"/i.exec(output)?.[1];
}
