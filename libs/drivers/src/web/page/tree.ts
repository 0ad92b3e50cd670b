import type { Box, ScreenNode } from '@maestrosmith/contracts';
import type { Describer } from './describe.ts';
import type { SelectAid } from './selects.ts';

export interface PageTree {
  nodes: ScreenNode[];
  /** The element of each node. */
  elements: Element[];
}

/** Runs in the page, so it uses nothing from outside itself. Lists the elements that show. */
export function treeReader({ plain, semantic }: Describer, { optionsOf }: SelectAid): (queries: string[]) => PageTree {
  const SKIPPED = new Set([
    'SCRIPT',
    'NOSCRIPT',
    'STYLE',
    'BR',
    'TEMPLATE',
    'FLT-ANNOUNCEMENT-HOST',
    'FLT-SEMANTICS-PLACEHOLDER',
    'FLT-TEXT-EDITING-HOST',
  ]);
  /** These are read as part of the Flutter node around them. */
  const MERGED = new Set(['SPAN', 'INPUT', 'TEXTAREA', 'FLT-SEMANTICS-SCROLL-OVERFLOW', 'FLT-SEMANTICS-VALUE']);
  /** Maestro's rule. */
  const MIN_SHOWN = 0.1;

  interface Around {
    parent: number;
    clip: Box;
    /** Inside Flutter's semantics tree. */
    semantic: boolean;
    inShadow: boolean;
    inControl: boolean;
    inTooltip?: boolean;
  }

  function cut(rect: Box, clip: Box): Box {
    const [x, y] = [Math.max(rect.x, clip.x), Math.max(rect.y, clip.y)];
    const [right, bottom] = [
      Math.min(rect.x + rect.width, clip.x + clip.width),
      Math.min(rect.y + rect.height, clip.y + clip.height),
    ];
    return { x, y, width: Math.max(0, right - x), height: Math.max(0, bottom - y) };
  }

  function scrollOf(element: Element, vertical: boolean, horizontal: boolean): ScreenNode['scroll'] {
    const { scrollTop: y, scrollLeft: x } = element;
    return {
      x: Math.round(x),
      y: Math.round(y),
      up: vertical && y > 0,
      down: vertical && y + element.clientHeight < element.scrollHeight - 1,
      left: horizontal && x > 0,
      right: horizontal && x + element.clientWidth < element.scrollWidth - 1,
    };
  }

  /** Whether an element cuts off what it holds, and how it scrolls. */
  function overflowOf(element: Element, inFlutter: boolean): { scroll?: ScreenNode['scroll'] } | undefined {
    if (inFlutter) {
      // It flips to "hidden" for a moment after each touch.
      const { overflowX, overflowY } = (element as HTMLElement).style;
      const [vertical, horizontal] = [/scroll|hidden/.test(overflowY), /scroll|hidden/.test(overflowX)];
      return vertical || horizontal ? { scroll: scrollOf(element, vertical, horizontal) } : undefined;
    }
    if (element === document.body && getComputedStyle(document.documentElement).overflow === 'visible') {
      const scroll = scrollOf(
        document.scrollingElement ?? element,
        getComputedStyle(element).overflowY !== 'hidden',
        true,
      );
      return scroll && (scroll.up || scroll.down || scroll.left || scroll.right) ? { scroll } : undefined;
    }
    if (!element.firstElementChild) return undefined;
    const { overflowX, overflowY, display } = getComputedStyle(element);
    if ((overflowX === 'visible' && overflowY === 'visible') || display === 'contents' || display === 'inline')
      return undefined;
    const scroll = scrollOf(element, /auto|scroll/.test(overflowY), /auto|scroll/.test(overflowX));
    return scroll && (scroll.up || scroll.down || scroll.left || scroll.right) ? { scroll } : {};
  }

  /** Flutter gives one no role. It is an overlay that a control owns, and that only says the control's name. */
  function flutterTooltips(): Set<Element> {
    const found = [...document.querySelectorAll('flt-semantics[aria-owns]')].flatMap((owner) => {
      const overlay = document.getElementById(owner.getAttribute('aria-owns') ?? '');
      const name = overlay?.textContent;
      return overlay && name && (name === owner.textContent || name === owner.ariaLabel) ? overlay : [];
    });
    return new Set(found);
  }

  /** A control is often transparent on purpose: a checkbox over its picture, a button that shows under the pointer. */
  function isShown(element: Element): boolean {
    if (element.checkVisibility({ visibilityProperty: true, opacityProperty: true })) return true;
    const control = element.closest('input, select, textarea, button, a[href], [role=button]');
    if (!control || control.checkVisibility({ opacityProperty: true })) return false;
    return element.checkVisibility({ visibilityProperty: true }) && getComputedStyle(control).pointerEvents !== 'none';
  }

  /** An element may show while its own text does not. */
  function paintsText(element: Element, { role }: ScreenNode): boolean {
    if (element.tagName === 'DETAILS') return (element as HTMLDetailsElement).open;
    // A field's value is often painted by another element, as are the boxes of a code.
    if (role === 'field' || element.tagName === 'SELECT') return true;
    const style = getComputedStyle(element);
    const isInked =
      style.backgroundClip === 'text' || style.textShadow !== 'none' || style.webkitTextStrokeWidth !== '0px';
    return style.contentVisibility !== 'hidden' && (isInked || !/^rgba\(.*, 0\)$/.test(style.color));
  }

  function isRipple(element: Element, { id, label, role }: ScreenNode): boolean {
    const isBare = !id && !label && !role && !element.firstChild && /^(?:SPAN|DIV)$/.test(element.tagName);
    return isBare && getComputedStyle(element).position === 'absolute';
  }

  return (queries) => {
    const viewport = { x: 0, y: 0, width: innerWidth, height: innerHeight };
    const [nodes, elements]: [ScreenNode[], Element[]] = [[], []];
    const root = document.scrollingElement;
    const tooltips = flutterTooltips();

    /** A fixed or absolute element can get out of a box that cuts off the others. */
    function escapes(element: Element, rect: DOMRect): boolean {
      const box = cut(rect, viewport);
      if (box.width * box.height === 0 || !/fixed|absolute/.test(getComputedStyle(element).position)) return false;
      return element.contains(document.elementFromPoint(box.x + box.width / 2, box.y + box.height / 2));
    }

    function visit(element: Element, around: Around): void {
      const { tagName } = element;
      if (SKIPPED.has(tagName) || (around.semantic && MERGED.has(tagName))) return;
      // The rest of the glass pane is paint. An old engine's tree is in it.
      if (tagName === 'FLT-GLASS-PANE') {
        const host = element.querySelector('flt-semantics-host');
        return host ? visit(host, around) : undefined;
      }
      const isPage = element === document.body;
      const rect = isPage ? new DOMRect(0, 0, innerWidth, innerHeight) : element.getBoundingClientRect();
      const area = rect.width * rect.height;
      if (area === 0 && !around.semantic && getComputedStyle(element).display === 'none') return;
      let { clip } = around;
      let box = cut(rect, clip);
      if (box.width * box.height < area && clip !== viewport && !around.semantic && escapes(element, rect))
        box = cut(rect, (clip = viewport));
      const shown = area === 0 ? 0 : (box.width * box.height) / area;
      const overflow = overflowOf(element, around.semantic);
      // A long page or list is mostly out of sight, and is there all the same.
      const shows = shown >= MIN_SHOWN || (shown > 0 && box.height >= clip.height / 2);
      const visible =
        shows && (around.semantic ? (element as HTMLElement).style.visibility !== 'hidden' : isShown(element));

      const index = nodes.length;
      const node = (
        visible
          ? around.semantic
            ? semantic(element)
            : plain(element, around.inShadow)
          : { id: element.getAttribute(around.semantic ? 'flt-semantics-identifier' : 'id') || undefined }
      ) as ScreenNode;
      if (node.text && !around.semantic && !paintsText(element, node)) node.text = node.written = undefined;
      node.parent = around.parent;
      node.box = {
        x: Math.round(box.x),
        y: Math.round(box.y),
        width: Math.round(box.width),
        height: Math.round(box.height),
      };
      if (shown < 0.999) node.shown = Math.round(shown * 100) / 100;
      // The pointer brings these up whether or not its tap lands.
      const inTooltip = around.inTooltip || (around.semantic ? tooltips.has(element) : element.role === 'tooltip');
      if (inTooltip || (around.inControl && isRipple(element, node))) node.system = true;
      if (around.inControl && node.text) node.tappable = true;
      const scroll =
        overflow?.scroll ??
        (isPage && root && root.scrollHeight > innerHeight + 1 && getComputedStyle(root).overflowY !== 'visible'
          ? scrollOf(root, getComputedStyle(root).overflowY !== 'hidden', false)
          : undefined);
      if (scroll) [node.scrollable, node.scroll] = [true, scroll];
      if (queries.length > 0)
        node.css = queries.filter(
          (query) => element.matches(query) || (node.role === 'field' && element.querySelector(query)),
        );
      nodes.push(node);
      elements.push(element);

      const inside: Around = {
        parent: index,
        clip: overflow && !isPage ? box : clip,
        semantic: around.semantic || tagName === 'FLT-SEMANTICS-HOST',
        inShadow: around.inShadow,
        inTooltip,
        inControl: around.inControl || (!around.semantic && node.tappable === true && node.role !== 'field'),
      };
      if (tagName === 'SELECT' && !element.querySelector('option')?.getClientRects().length) {
        for (const { option, point } of visible ? optionsOf(element) : []) {
          const css = queries.filter((query) => option.matches(query));
          nodes.push({ ...plain(option, around.inShadow), parent: index, box: node.box, touchAt: point, css });
          elements.push(option);
        }
      } else if (tagName !== 'svg' && (node.role !== 'field' || around.semantic)) {
        for (let child = element.firstElementChild; child; child = child.nextElementSibling) visit(child, inside);
        for (const child of element.shadowRoot?.children ?? []) visit(child, { ...inside, inShadow: true });
      }
      if (!visible && nodes.length === index + 1) nodes.length = elements.length = index;
    }

    if (document.body)
      visit(document.body, { parent: -1, clip: viewport, semantic: false, inShadow: false, inControl: false });
    return { nodes, elements };
  };
}
