/** Runs in the page, so it uses nothing from outside itself. Counts the effects of input that no capture may show. */
export function unseenReactions(): Record<string, number> {
  const startTimer = setTimeout.bind(window);
  const counts: Record<string, number> = {};
  const count = (name: string): void => void (counts[name] = (counts[name] ?? 0) + 1);

  /** A handler that restyles something other than its control may fade a menu in, or swap a picture. */
  function watchStyles({ target }: MouseEvent): void {
    if (!(target instanceof Element) || target.closest('flutter-view, flt-glass-pane')) return;
    const control = target.closest('button, a, [role=button], [role=tab]') ?? target;
    const isEffect = ({ target: node, attributeName, oldValue }: MutationRecord): boolean =>
      !control.contains(node) && (node as Element).getAttribute(attributeName ?? '') !== oldValue;
    const observer = new MutationObserver((records) => records.some(isEffect) && count('restyling'));
    observer.observe(document, { subtree: true, attributeOldValue: true, attributeFilter: ['class', 'style', 'src'] });
    startTimer(() => observer.disconnect());
  }

  addEventListener('click', watchStyles, true);
  // The real field behind the boxes of a code is often kept out of sight.
  addEventListener('input', () => count('editing'), true);
  return counts;
}
