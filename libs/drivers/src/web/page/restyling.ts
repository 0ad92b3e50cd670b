/**
 * Runs in the page, so it uses nothing from outside itself. Counts the clicks whose handlers restyled something other
 * than their control. That may fade a menu in, or swap a picture, with no change that a capture has.
 */
export function restyleCounter(): () => number {
  const startTimer = setTimeout.bind(window);
  let count = 0;

  function watch({ target }: MouseEvent): void {
    if (!(target instanceof Element) || target.closest('flutter-view')) return;
    const control = target.closest('button, a, [role=button], [role=tab]') ?? target;
    const isEffect = ({ target: node, attributeName, oldValue }: MutationRecord): boolean =>
      !control.contains(node) && (node as Element).getAttribute(attributeName ?? '') !== oldValue;
    const observer = new MutationObserver((records) => {
      if (records.some(isEffect)) count++;
    });
    observer.observe(document, { subtree: true, attributeOldValue: true, attributeFilter: ['class', 'style', 'src'] });
    startTimer(() => observer.disconnect());
  }

  addEventListener('click', watch, true);
  return () => count;
}
