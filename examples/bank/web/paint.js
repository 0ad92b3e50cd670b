const [BRAND, INK, FAINT, WHITE] = ['#1b4f9c', '#1c2430', '#667085', '#ffffff'];
const NOTICE = 'An example page that stands in for a Flutter build';

const pane = document.querySelector('flt-glass-pane').attachShadow({ mode: 'open' });
const canvas = pane.appendChild(document.createElement('canvas'));
const pen = canvas.getContext('2d');

function shape({ x, y, width, height }, radius, fill, stroke) {
  pen.beginPath();
  pen.roundRect(x, y, width, height, radius);
  pen.fillStyle = fill;
  pen.fill();
  pen.strokeStyle = stroke ?? fill;
  pen.stroke();
}

function write(text, x, y, font, colour, align = 'left') {
  Object.assign(pen, { font: `${font} Roboto, Helvetica, Arial, sans-serif`, fillStyle: colour, textAlign: align });
  pen.fillText(text, x, y);
}

const PAINTERS = {
  heading: ({ label, box }) => write(label, box.x, box.y + box.height / 2, '600 21px', WHITE),
  snackbar({ label, box }) {
    shape(box, 6, INK);
    write(label, box.x + 16, box.y + box.height / 2, '15px', WHITE);
  },
  button({ label, box, quiet }) {
    shape(box, box.height / 2, quiet ? WHITE : BRAND, quiet ? '#c5cedb' : BRAND);
    write(label, box.x + box.width / 2, box.y + box.height / 2, '600 16px', quiet ? BRAND : WHITE, 'center');
  },
  field({ label, value, focused, box }) {
    shape(box, 8, '#f6f8fb', focused ? BRAND : '#c5cedb');
    if (!focused && value === '') return write(label, box.x + 16, box.y + box.height / 2, '16px', FAINT);
    write(label, box.x + 16, box.y + 14, '12px', focused ? BRAND : FAINT);
    write(value, box.x + 16, box.y + 35, '16px', INK);
  },
};

export function paint(page, widgets) {
  Object.assign(canvas, { width: innerWidth * devicePixelRatio, height: innerHeight * devicePixelRatio });
  canvas.style.width = `${innerWidth}px`;
  pen.scale(devicePixelRatio, devicePixelRatio);
  pen.textBaseline = 'middle';
  shape({ x: 0, y: 0, width: innerWidth, height: innerHeight }, 0, '#e4e9f1');
  shape(page, 0, WHITE);
  shape({ ...page, height: 64 }, 0, BRAND);
  write('BANK', page.x + page.width - 24, 32, '700 13px', '#a9c4ee', 'right');
  write(NOTICE, page.x + page.width / 2, page.height - 28, '13px', FAINT, 'center');
  for (const widget of widgets) PAINTERS[widget.kind](widget);
}
