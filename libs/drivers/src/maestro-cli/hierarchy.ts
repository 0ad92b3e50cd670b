import type { Box, Screen } from '@maestrosmith/contracts';
import { androidRole } from '../android/roles.ts';
import { type Branch, extentOf, readBounds, visibleNodes } from '../android/visible-nodes.ts';

/** Maestro leaves out whatever is empty. */
export interface MaestroNode {
  attributes?: Record<string, string | undefined>;
  children?: MaestroNode[];
  clickable?: boolean;
  enabled?: boolean;
  focused?: boolean;
  checked?: boolean;
  selected?: boolean;
}

function branchOf({
  attributes = {},
  children = [],
  clickable,
  enabled,
  focused,
  checked,
  selected,
}: MaestroNode): Branch {
  const node = {
    id: attributes['resource-id'],
    text: attributes.text,
    hint: attributes.hintText,
    label: attributes.accessibilityText,
    role: androidRole(attributes.class, attributes.accessibilityText),
    box: readBounds(attributes.bounds),
    tappable: clickable,
  };
  return { node: { ...node, enabled, focused, checked, selected }, children: children.map(branchOf) };
}

/** The root has no bounds. The outermost nodes that have some are the windows. */
function windowsOf({ node, children }: Branch): Box[] {
  return node.box.width > 0 && node.box.height > 0 ? [node.box] : children.flatMap(windowsOf);
}

export function readHierarchy(root: MaestroNode): Screen {
  const branch = branchOf(root);
  const size = extentOf(windowsOf(branch));
  return { ...size, nodes: visibleNodes([branch], size), source: 'maestro' };
}
