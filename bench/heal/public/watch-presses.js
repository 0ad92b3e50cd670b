// Runs in the page before the app, and reports each control that a pointer presses, as `NAME (N of M) in ROW`.
(() => {
  const CONTROLS = `input, textarea, [flt-tappable], [role=button], [role=checkbox], [role=radio], [role=switch],
    [role=tab], [role=link], [role=menuitem]`;
  // Flutter's own limit, past which a touch is a drag.
  const SLOP_PX = 18;
  // The product counts a page's requests, and its messages to a worker that it has made, as effects of a tap. So the
  // reports are broadcast to a worker that is made by the browser's own constructor, and that worker sends them on.
  window.pressRelay = new SharedWorker.prototype.constructor('/presses.js');
  const channel = new BroadcastChannel('presses');

  function controls() {
    const roots = [document, document.querySelector('flt-glass-pane')?.shadowRoot];
    return roots.flatMap((root) => [...(root?.querySelectorAll(`flt-semantics-host :is(${CONTROLS})`) ?? [])]);
  }

  function nameOf(node) {
    const own = [...node.childNodes].filter((child) => child.nodeType === Node.TEXT_NODE || child.localName === 'span');
    const text = node.getAttribute('aria-label') || own.map((child) => child.textContent).join('');
    return text.trim().split('\n')[0];
  }

  function rowOf(node) {
    const parent = node.parentElement?.closest('flt-semantics');
    return parent ? nameOf(parent) || rowOf(parent) : '';
  }

  function titleOf(node) {
    return nameOf(node) || `<${node.getAttribute('role') ?? node.localName}>`;
  }

  function describe(node, all) {
    const row = rowOf(node);
    const alike = all.filter((other) => titleOf(other) === titleOf(node) && rowOf(other) === row);
    const boxes = new Map(alike.map((each) => [each, each.getBoundingClientRect()]));
    alike.sort((a, b) => boxes.get(a).top - boxes.get(b).top || boxes.get(a).left - boxes.get(b).left);
    const place = alike.length > 1 ? ` (${alike.indexOf(node) + 1} of ${alike.length})` : '';
    return `${titleOf(node)}${place}${row && ` in ${row}`}`;
  }

  function controlAt(x, y) {
    const all = controls();
    const [smallest] = all
      .map((node) => ({ node, box: node.getBoundingClientRect() }))
      .filter(({ box }) => x >= box.left && x <= box.right && y >= box.top && y <= box.bottom)
      .sort((a, b) => a.box.width * a.box.height - b.box.width * b.box.height);
    return smallest && describe(smallest.node, all);
  }

  let down;
  addEventListener('pointerdown', ({ x, y }) => (down = { x, y, control: controlAt(x, y) }), true);
  addEventListener(
    'pointerup',
    ({ x, y }) => {
      if (down?.control && Math.hypot(x - down.x, y - down.y) < SLOP_PX) channel.postMessage(down.control);
      down = undefined;
    },
    true,
  );
})();
