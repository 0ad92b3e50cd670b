// The DOM that Flutter's web engine builds from its semantics tree.
const nodes = new WeakMap();
let root;
let made = 0;

function element(tag, attributes = {}, ...children) {
  const node = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, value);
  node.append(...children);
  return node;
}

const semantics = (tag, attributes, ...children) =>
  element(tag, { id: `flt-semantic-node-${made++}`, ...attributes }, ...children);

const BUILDERS = {
  heading: ({ label }) => semantics('h2', {}, label),
  snackbar: ({ label }) => semantics('flt-semantics', {}, element('span', {}, label)),
  button({ label, onTap }) {
    const node = semantics('flt-semantics', { role: 'button', tabindex: '0', 'flt-tappable': '' }, label);
    node.addEventListener('click', onTap);
    node.addEventListener('keydown', ({ key }) => (key === 'Enter' || key === ' ') && onTap());
    return node;
  },
  field(widget, onChange) {
    const attributes = { 'data-semantics-role': 'text-field', 'aria-label': widget.label, autocomplete: 'off' };
    const input = element('input', attributes);
    for (const type of ['input', 'focus', 'blur']) {
      input.addEventListener(type, () => {
        Object.assign(widget, { value: input.value, focused: document.activeElement === input });
        // Removing a focused input blurs it, in the middle of a frame.
        queueMicrotask(onChange);
      });
    }
    return semantics('flt-semantics', {}, input);
  },
};

function place(node, { x, y, width, height }) {
  Object.assign(node.style, { left: `${x}px`, top: `${y}px`, width: `${width}px`, height: `${height}px` });
}

export function showSemantics(widgets, onChange) {
  root ??= document.querySelector('flt-semantics-host').appendChild(semantics('flt-semantics'));
  place(root, { x: 0, y: 0, width: innerWidth, height: innerHeight });
  const wanted = widgets.map((widget) => {
    if (!nodes.has(widget)) {
      nodes.set(widget, BUILDERS[widget.kind](widget, onChange));
      if (widget.id) nodes.get(widget).setAttribute('flt-semantics-identifier', widget.id);
    }
    place(nodes.get(widget), widget.box);
    return nodes.get(widget);
  });
  for (const node of Array.from(root.children)) if (!wanted.includes(node)) node.remove();
  for (const [at, node] of wanted.entries()) if (root.children[at] !== node) root.insertBefore(node, root.children[at]);
}
