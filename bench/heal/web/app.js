// Plays an app that is given as data (see ../model.ts), in one of two skins.
const { skin, pages } = await (await fetch('/app.json')).json();
const { show } = await import(`./${skin}.js`);
const state = {};
const popped = new Set();
let page;
let dialog;
let toast;

const labelOf = ({ label }) => label.replace(/\{(\w+)\}/g, (_, name) => state[name] ?? '');

function go(name) {
  if (name === '..') dialog = undefined;
  else if (pages[name].isDialog) dialog = pages[name];
  else {
    page = pages[name];
    dialog = popped.has(name) ? undefined : pages[page.popup];
    popped.add(name);
  }
}

function tap(widget) {
  if (widget.disabled) return;
  navigator.sendBeacon(`/taps/${encodeURIComponent(widget.key)}`);
  if (widget.kind === 'field') return;
  if (widget.throws) throw new Error(widget.throws);
  if (widget.callsBroken) void fetch(widget.callsBroken, { method: 'POST' });
  if (widget.kind === 'toggle') state[widget.key] = !state[widget.key];
  if (widget.needs?.some((key) => !state[key])) toast = 'Please fill in the form';
  else {
    toast = widget.toast;
    Object.assign(state, widget.sets);
    if (widget.to) go(widget.to);
  }
  draw();
}

function draw() {
  show({ page, dialog, toast, state, labelOf, tap });
}

go(Object.keys(pages)[0]);
draw();
