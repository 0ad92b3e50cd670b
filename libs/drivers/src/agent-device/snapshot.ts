import type { Role, Screen } from '@maestrosmith/contracts';
import { androidRole, isFlutterTab } from '../android/roles.ts';
import { type Branch, extentOf, visibleNodes } from '../android/visible-nodes.ts';
import type { Snapshot, SnapshotNode } from './client.ts';

export const SNAPSHOT_SOURCE = 'agent-device';

const IOS_ROLES: Record<string, Role | undefined> = {
  Button: 'button',
  Link: 'link',
  Tab: 'tab',
  MenuItem: 'menuitem',
  TextField: 'field',
  SecureTextField: 'field',
  SearchField: 'field',
  TextView: 'field',
  Switch: 'toggle',
  Toggle: 'toggle',
  CheckBox: 'toggle',
  RadioButton: 'toggle',
  Slider: 'slider',
  Image: 'image',
  Alert: 'dialog',
  Sheet: 'dialog',
  ActivityIndicator: 'progress',
  ProgressIndicator: 'progress',
};
const SCROLLABLE = /(?:ScrollView|Table|CollectionView|RecyclerView|ListView|GridView)$/;
const NO_BOX = { x: 0, y: 0, width: 0, height: 0 };

type Reading = Partial<Branch['node']>;

function readIos(node: SnapshotNode, type: string): Reading {
  const byType = IOS_ROLES[type];
  const role = (byType ?? 'button') === 'button' && isFlutterTab(node.label) ? 'tab' : byType;
  // XCTest gives a switch's state as its value.
  const byValue = role === 'toggle' && (node.value === '0' || node.value === '1') ? node.value === '1' : undefined;
  return { role, label: node.label, checked: node.checked ?? byValue };
}

/**
 * `label` is the text there, and the content description only when there is no text. `hittable` also holds for what
 * can take focus, as every text of Flutter can. So it counts only on a control, or on a leaf with nothing to read out.
 */
function readAndroid(node: SnapshotNode, type: string, isLeaf: boolean): Reading {
  const label = node.contentDescription ?? (node.label === node.value ? undefined : node.label);
  const role = androidRole(type, label, node.checked !== undefined);
  const isControl = role !== undefined && role !== 'image' && role !== 'progress';
  const isMute = isLeaf && !label && !node.value && !SCROLLABLE.test(type);
  return { role, label, checked: node.checked, tappable: isControl || isMute ? node.hittable : undefined };
}

function nodeOf(node: SnapshotNode, platform: 'ios' | 'android', inSystem: boolean, isLeaf: boolean): Branch['node'] {
  const type = (node.type ?? '').replace(/^XCUIElementType/, '');
  const reading = platform === 'ios' ? readIos(node, type) : readAndroid(node, type, isLeaf);
  // An empty field reports its placeholder as its value.
  const empty = node.hintShowing ?? (node.placeholder !== undefined && node.value === node.placeholder);
  const system = inSystem || node.systemBar !== undefined || type === 'Keyboard' || type === 'StatusBar';
  return {
    ...reading,
    id: node.identifier,
    text: empty ? undefined : node.value,
    hint: node.placeholder,
    role: reading.role ?? (node.editable ? 'field' : node.heading ? 'heading' : undefined),
    box: node.rect ?? NO_BOX,
    enabled: node.enabled,
    focused: node.focused,
    selected: node.selected,
    scrollable: SCROLLABLE.test(type) || undefined,
    secure: node.password || type === 'SecureTextField' || undefined,
    system: system || node.keyboardOwned || undefined,
  };
}

export function readSnapshot(snapshot: Snapshot, platform: 'ios' | 'android'): Screen {
  const roots: Branch[] = [];
  const branches = new Map<number | undefined, Branch>();
  const parents = new Set(snapshot.nodes.map(({ parentIndex }) => parentIndex));
  for (const node of snapshot.nodes) {
    const parent = branches.get(node.parentIndex);
    const branch = {
      node: nodeOf(node, platform, parent?.node.system ?? false, !parents.has(node.index)),
      children: [],
    };
    branches.set(node.index, branch);
    if (node.visibleToUser !== false) (parent?.children ?? roots).push(branch);
  }
  const { width, height } = snapshot.viewport ?? extentOf(roots.map(({ node }) => node.box));
  const { state, backend } = snapshot.snapshotQuality ?? {};
  const partial = snapshot.truncated === true || state === 'sparse' || roots.length === 0;
  return {
    width,
    height,
    nodes: visibleNodes(roots, { width, height }),
    // Its fallback readers give other trees of the same screen.
    source: backend ? `${SNAPSHOT_SOURCE}/${backend}` : SNAPSHOT_SOURCE,
    ...(partial && { partial }),
  };
}
