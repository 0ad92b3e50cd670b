// Does what Flutter's web engine does, in small: it paints to a canvas, and has no DOM to read until semantics is on.
import { paint } from './paint.js';
import { showSemantics } from './semantics.js';

const SNACKBAR_MS = 4000;
const routes = [];
let snackbar;
let snackbarTimer;
let semanticsOn = false;

/** Gives each widget of the top screen its box. */
function layOut() {
  const { title, widgets } = routes.at(-1);
  const width = Math.min(innerWidth, 420);
  const page = { x: Math.round((innerWidth - width) / 2), y: 0, width, height: innerHeight };
  const row = (y, height) => ({ x: page.x + 24, y, width: width - 48, height });
  if (title) Object.assign(title, { kind: 'heading', box: { ...row(16, 32), width: 200 } });
  for (const [at, widget] of widgets.entries()) widget.box = row(104 + at * 72, 52);
  if (snackbar) snackbar.box = row(innerHeight - 104, 48);
  return { page, widgets: [title, ...widgets, snackbar].filter(Boolean) };
}

function frame() {
  const { page, widgets } = layOut();
  if (semanticsOn) showSemantics(widgets, frame);
  paint(page, widgets);
}

function enableSemantics() {
  document.querySelector('flt-semantics-placeholder')?.remove();
  semanticsOn = true;
  frame();
}

/** A person has no reason to find the placeholder, and typing needs the inputs of the semantics tree. */
function onFirstTouch({ clientX, clientY }) {
  if (semanticsOn) return;
  enableSemantics();
  const touched = document.elementFromPoint(clientX, clientY);
  touched?.focus();
  touched?.click();
}

export function open(screen) {
  routes.push(screen);
  history.pushState(routes.length, '');
  frame();
}

export function popToFirst() {
  history.go(1 - routes.length);
}

export function tell(label) {
  clearTimeout(snackbarTimer);
  snackbar = { kind: 'snackbar', label };
  snackbarTimer = setTimeout(() => {
    snackbar = undefined;
    frame();
  }, SNACKBAR_MS);
  frame();
}

export function runApp(home) {
  routes.push(home);
  history.replaceState(1, '');
  document.querySelector('flt-semantics-placeholder').addEventListener('click', enableSemantics);
  document.querySelector('flt-glass-pane').addEventListener('click', onFirstTouch);
  addEventListener('resize', frame);
  addEventListener('popstate', ({ state }) => {
    routes.splice(state ?? 1);
    frame();
  });
  frame();
}
