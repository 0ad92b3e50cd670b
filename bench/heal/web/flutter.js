// The semantics DOM of Flutter's web engine, with nothing painted. A dialog takes the screen beneath out of the tree,
// and a list holds only the rows that are nearly in view.
import { element } from './element.js';

const CACHE_PX = 250;
const GAP = 12;
const host = element('flt-semantics-host');
const placeholder = element('flt-semantics-placeholder', { role: 'button', 'aria-label': 'Enable accessibility' });
let made = 0;
let view;
let scrolled = { page: undefined, top: 0 };

function node(tag, attributes, [x, y, width, height], ...children) {
  const style = `position: absolute; margin: 0; left: ${x}px; top: ${y}px; width: ${width}px; height: ${height}px`;
  return element(tag, { id: `flt-semantic-node-${made++}`, style, ...attributes }, ...children);
}

function build(widget, box) {
  const { state, labelOf, tap } = view;
  const { key, kind, id, disabled } = widget;
  const own = { 'flt-semantics-identifier': id };
  if (kind === 'heading') return node('h2', own, box, labelOf(widget));
  if (kind === 'text') return node('flt-semantics', own, box, element('span', {}, labelOf(widget)));
  const control = { ...own, tabindex: '0', ...(disabled ? { 'aria-disabled': 'true' } : { 'flt-tappable': '' }) };
  let built;
  if (kind === 'field') {
    const attributes = { 'data-semantics-role': 'text-field', 'aria-label': widget.label };
    const input = element('input', { ...attributes, style: 'width: 100%; height: 100%' });
    input.value = state[key] ?? '';
    input.addEventListener('input', () => (state[key] = input.value));
    built = node('flt-semantics', own, box, input);
  } else if (kind === 'toggle') {
    const attributes = { role: 'switch', 'aria-label': widget.label, 'aria-checked': state[key] === true };
    built = node('flt-semantics', { ...control, ...attributes }, box);
  } else built = node('flt-semantics', { ...control, role: 'button' }, box, labelOf(widget));
  built.addEventListener('click', () => tap(widget));
  return built;
}

function column(widgets, width) {
  let bottom = GAP;
  const rows = widgets.map((widget) => {
    const [top, height] = [bottom, widget.height ?? 52];
    bottom += height + GAP;
    return { top, height, row: build(widget, [24, top, width - 48, height]) };
  });
  return { rows, bottom };
}

function list(page) {
  const { rows, bottom } = column(page.widgets, 480);
  const holder = node('flt-semantics', { role: 'group' }, [(innerWidth - 480) / 2, 0, 480, innerHeight]);
  if (scrolled.page !== page) scrolled = { page, top: 0 };
  if (bottom > innerHeight) {
    holder.style.overflowY = 'scroll';
    holder.append(node('flt-semantics-scroll-overflow', {}, [0, 0, 1, bottom]));
  }
  const fill = () => {
    let next = null;
    for (const { top, height, row } of rows.toReversed()) {
      if (top + height < scrolled.top - CACHE_PX || top > scrolled.top + innerHeight + CACHE_PX) row.remove();
      else next = row.parentNode ? row : holder.insertBefore(row, next);
    }
  };
  holder.addEventListener('scroll', () => {
    scrolled.top = holder.scrollTop;
    fill();
  });
  fill();
  queueMicrotask(() => (holder.scrollTop = scrolled.top));
  return holder;
}

function alert({ widgets }) {
  const { rows, bottom } = column(widgets, 360);
  const box = [(innerWidth - 360) / 2, (innerHeight - bottom) / 2, 360, bottom];
  const content = node('flt-semantics', { 'aria-label': 'Alert' }, box, ...rows.map(({ row }) => row));
  return node('flt-semantics', { role: 'alertdialog', 'aria-modal': 'true' }, [0, 0, innerWidth, innerHeight], content);
}

export function show(next) {
  view = next;
  if (placeholder.isConnected) return;
  const { page, dialog, toast } = view;
  const root = node('flt-semantics', {}, [0, 0, innerWidth, innerHeight], dialog ? alert(dialog) : list(page));
  if (toast) root.append(node('flt-semantics', {}, [24, innerHeight - 64, 320, 48], element('span', {}, toast)));
  host.replaceChildren(root);
}

placeholder.addEventListener('click', () => {
  placeholder.remove();
  show(view);
});
document.body.style.cssText = 'margin: 0; overflow: hidden';
document.body.append(placeholder, element('flutter-view', {}, element('flt-glass-pane'), host));
