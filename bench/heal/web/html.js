// A plain page. A dialog lies over it, and leaves it in the DOM.
import { element } from './element.js';

const TAGS = { heading: 'h1', text: 'p', button: 'button', link: 'a' };

function build(widget, { state, labelOf, tap }) {
  const { key, kind, id, height = 40, disabled } = widget;
  const isInput = kind === 'field' || kind === 'toggle';
  const node = isInput
    ? element('input', { id, type: kind === 'toggle' ? 'checkbox' : 'text' })
    : element(TAGS[kind], { id, href: kind === 'link' ? '#' : undefined }, labelOf(widget));
  if (disabled) node.disabled = true;
  if (kind === 'toggle') node.checked = state[key] === true;
  if (kind === 'field') {
    node.value = state[key] ?? '';
    node.addEventListener('input', () => (state[key] = node.value));
  }
  if (kind !== 'heading' && kind !== 'text')
    node.addEventListener('click', (event) => {
      if (kind === 'link') event.preventDefault();
      tap(widget);
    });
  const content = isInput ? element('label', {}, `${widget.label} `, node) : node;
  return element('div', { style: `min-height: ${height}px` }, content);
}

let shown;

export function show(view) {
  const { page, dialog, toast } = view;
  const rows = ({ widgets }) => widgets.map((widget) => build(widget, view));
  document.body.replaceChildren(element('main', { style: 'max-width: 640px; margin: auto' }, ...rows(page)));
  if (toast) document.body.append(element('div', { role: 'status', style: 'position: fixed; bottom: 16px' }, toast));
  if (dialog) document.body.appendChild(element('dialog', {}, ...rows(dialog))).showModal();
  if (shown !== page) scrollTo(0, 0);
  shown = page;
}
