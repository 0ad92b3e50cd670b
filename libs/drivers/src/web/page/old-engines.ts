export interface OldEngineAid {
  /** Gives the placeholder that turns semantics on, where the engine keeps it in the glass pane's shadow root. */
  findPlaceholder(): HTMLElement | undefined;
}

/**
 * Runs in the page, so it uses nothing from outside itself. Gives the DOM of an engine before Flutter 3.22 the shape of
 * a later one's, so that nothing else has to know of it.
 */
export function oldEngineAid(): OldEngineAid {
  const SLOT = 'flt-semantics-slot';
  const panes = document.getElementsByTagName('flt-glass-pane');
  const prepared = new WeakSet<Element>();

  /** No query, observer or `activeElement` of the document reaches into a shadow root. A slot keeps the tree's place. */
  function liftTree(pane: Element): void {
    const host = pane.shadowRoot?.querySelector('flt-semantics-host');
    if (!host) return;
    host.replaceWith(Object.assign(document.createElement('slot'), { name: SLOT }));
    host.slot = SLOT;
    pane.append(host);
  }

  /** These engines show that a node takes taps only by making it a tab stop. */
  function markTappables(host: Element): void {
    const mark = (): void => {
      for (const node of host.querySelectorAll('flt-semantics[tabindex], flt-semantics[flt-tappable]'))
        node.toggleAttribute('flt-tappable', node.getAttribute('tabindex') === '0');
    };
    new MutationObserver(mark).observe(host, { subtree: true, childList: true, attributeFilter: ['tabindex'] });
  }

  function prepare(pane: Element): void {
    prepared.add(pane);
    liftTree(pane);
    const host = document.querySelector('flt-semantics-host');
    // Views got their ids in the release that brought `flt-tappable`.
    if (host && !pane.closest('[flt-view-id]')) markTappables(host);
  }

  return {
    findPlaceholder() {
      const [pane] = panes;
      const placeholder = pane?.shadowRoot?.querySelector<HTMLElement>('flt-semantics-placeholder');
      if (!pane || !placeholder) return undefined;
      if (!prepared.has(pane)) prepare(pane);
      return placeholder;
    },
  };
}
