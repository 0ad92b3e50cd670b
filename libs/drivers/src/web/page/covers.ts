import type { Box, Point, ScreenNode } from '@maestrosmith/contracts';
import type { PageTree } from './tree.ts';

/** Runs in the page, so it uses nothing from outside itself. Notes on each node what else would get its touch. */
export function markCovers({ nodes, elements }: PageTree): void {
  const PLACES = [
    [0.5, 0.5],
    [0.5, 0.15],
    [0.5, 0.85],
    [0.15, 0.5],
    [0.85, 0.5],
  ] as const;
  const MAX_TESTED = 500;
  const nodeOf = new Map(elements.map((element, at) => [element, nodes[at]]));

  /** The layer that a cover is part of, where nothing names one: the nearest box that floats and takes touches. */
  function floatingPartOf(cover: Element, covered: Element): Element {
    for (let part: Element | null = cover; part && !part.contains(covered); part = part.parentElement) {
      const { position, pointerEvents } = getComputedStyle(part);
      if (pointerEvents === 'none') break;
      if (position === 'fixed' || position === 'absolute') return part;
    }
    return cover;
  }

  function extentOf(cover: Element, covered: Element): Box {
    const named = cover.closest('dialog, [role=dialog], [role=alertdialog], [role=menu], [role=listbox]');
    const layer = named && !named.contains(covered) ? named : floatingPartOf(cover, covered);
    const { x, y, width, height } = layer.getBoundingClientRect();
    return { x: Math.round(x), y: Math.round(y), width: Math.round(width), height: Math.round(height) };
  }

  function describe(cover: Element): string {
    const layer = cover.closest('dialog, [role=dialog], [role=alertdialog]') ?? cover;
    const text = (layer.getAttribute('aria-label') ?? (layer as HTMLElement).innerText ?? '')
      .replace(/\s+/g, ' ')
      .trim();
    const kind =
      layer === cover ? `<${cover.tagName.toLowerCase()}${cover.id ? ` id="${cover.id}"` : ''}>` : 'a dialog';
    return text && text.length <= 120 ? `${kind} "${text}"` : kind;
  }

  /** Flutter does its own hit test, and only a control, a dialog or a message of its tree surely takes a touch. */
  function takesTouch(hit: Element, element: Element): boolean {
    if (!element.closest('flt-semantics-host')) return true;
    if (!hit.closest('flt-semantics-host'))
      return !hit.closest('flutter-view, flt-glass-pane') && hit !== document.body;
    const layer = hit.closest('[role=dialog], [role=alertdialog], [role=menu], [aria-live]');
    if (layer && !layer.contains(element)) return true;
    const [own, other] = [nodeOf.get(element), nodeOf.get(hit)];
    // A tooltip or an id often sits on a twin with the control's own box.
    const isTwin = own && other && Math.abs(own.box.width * own.box.height - other.box.width * other.box.height) < 100;
    return own?.tappable === true && hit.hasAttribute('flt-tappable') && !isTwin;
  }

  /** An unseen layer within a widget is there to take its touches: a stretched link, an input over its placeholder. */
  function isOwnLayer(hit: Element, element: Element): boolean {
    const { tappable, role } = nodeOf.get(element) ?? {};
    const { backgroundColor, opacity, position } = getComputedStyle(hit);
    const isUnseen = opacity === '0' || backgroundColor === 'rgba(0, 0, 0, 0)';
    if ((tappable && role !== 'field') || !isUnseen || position === 'fixed') return false;
    const widget = (hit as HTMLElement).offsetParent;
    const { width = 0, height = 0 } = widget?.getBoundingClientRect() ?? {};
    return (
      widget !== document.body && widget?.contains(element) === true && width * height < (innerWidth * innerHeight) / 2
    );
  }

  function coverAt(element: Element, { x, y }: Point): Element | undefined {
    const hit = (element.getRootNode() as Document).elementFromPoint(x, y);
    if (!hit || element.contains(hit) || hit.contains(element)) return undefined;
    const control = element.closest('button, a, label, [role=button]');
    const isItsLabel = hit.closest('label')?.control === element;
    if (control?.contains(hit) || isItsLabel || !takesTouch(hit, element)) return undefined;
    return !element.closest('flt-semantics-host') && isOwnLayer(hit, element) ? undefined : hit;
  }

  function test(node: ScreenNode, element: Element): void {
    // The centre of a link that wraps may lie between its lines.
    const lines = node.tappable && node.shown === undefined ? element.getClientRects() : [];
    const { x, y, width, height } = (lines.length > 1 && lines[0]) || node.box;
    let first: Element | undefined;
    for (const [across, down] of PLACES) {
      const point = { x: Math.floor(x + width * across), y: Math.floor(y + height * down) };
      const cover = coverAt(element, point);
      if (!cover && (first || lines.length > 1)) node.touchAt = point;
      if (!cover) return;
      first ??= cover;
    }
    if (!first) return;
    node.coveredBy = describe(first);
    node.coverBox = extentOf(first, element);
  }

  let tested = 0;
  for (const [at, node] of nodes.entries()) {
    const element = elements[at];
    const isTarget = node.tappable || node.text || node.label || node.id || node.scrollable || node.css?.length;
    if (element && isTarget && node.box.width > 0 && node.box.height > 0 && tested++ < MAX_TESTED) test(node, element);
  }
}
