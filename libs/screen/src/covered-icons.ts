import type { Screen, ScreenNode } from '@maestrosmith/contracts';
import { elementsOf, isBadge, textsOf } from './elements.ts';
import { gapBetween } from './geometry.ts';
import { isToast } from './regions.ts';

/** A badge or a snackbar can hide too much of an icon for it to be read. It is then the one that stood there before. */
export function withCoveredIcons(screen: Screen, earlier: Screen): Screen {
  const toasts = elementsOf(screen).filter((element) => isToast(screen, element));
  const isCovered = (node: ScreenNode): boolean =>
    isBadge(textsOf(node).join()) || toasts.some((toast) => gapBetween(toast.node.box, node.box) === 0);
  const nodes = screen.nodes.map((node) => {
    const isUnread = node.tappable && !node.icon && isCovered(node);
    const old =
      isUnread && earlier.nodes.find(({ icon, box }) => icon && JSON.stringify(box) === JSON.stringify(node.box));
    return old ? { ...node, icon: old.icon } : node;
  });
  return nodes.every((node, at) => node === screen.nodes[at]) ? screen : { ...screen, nodes };
}
