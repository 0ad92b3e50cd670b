import type { Box, Point } from '@maestrosmith/contracts';

export const APP_ID = 'com.example.fixture';
export const PHONE_SIZE = { width: 400, height: 800 };
export const ONE_PIXEL_PNG = Buffer.from(
  'iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mP8z8BQDwAEhQGAhKmMIQAAAABJRU5ErkJggg==',
  'base64',
);
export const TINY_MP4 = Buffer.from('\0\0\0\x10ftypmp42\0\0\0\0', 'latin1');

const LIST = { x: 0, y: 300, width: 400, height: 500 };
const [ROWS, ROW_HEIGHT] = [40, 50];
const LONG_PRESS_MS = 500;

export interface Widget {
  kind: 'text' | 'button' | 'field' | 'toggle' | 'list';
  id?: string;
  label?: string;
  value?: string;
  checked?: boolean;
  focused?: boolean;
  box: Box;
  children?: Widget[];
}

function holds({ x, y, width, height }: Box, at: Point): boolean {
  return at.x >= x && at.x < x + width && at.y >= y && at.y < y + height;
}

/**
 * The app on the stand-in phones. Its home screen has a text `status` ("Taps: N", or "Held" after a long press), a
 * button `add`, a field `name`, a toggle `agree`, a button `next` that opens "Details", and a list of 40 rows.
 */
export class PhoneApp {
  running = false;
  page: 'home' | 'details' = 'home';
  taps = 0;
  held = false;
  name = '';
  agreed = false;
  focused = false;
  keyboard = false;
  scrolled = 0;
  /** How many of the next taps get lost. */
  swallows = 0;

  stop(): void {
    Object.assign(this, new PhoneApp(), { swallows: this.swallows });
  }

  widgets(): Widget[] {
    const line = (at: number): Box => ({ x: 20, y: 30 + at * 50, width: 360, height: 40 });
    if (!this.running) return [{ kind: 'text', label: 'Launcher', box: line(0) }];
    if (this.page === 'details') return [{ kind: 'text', label: 'Details', box: line(0) }];
    const rows = Array.from({ length: ROWS }, (_, at): Widget => {
      const box = { ...LIST, y: LIST.y + at * ROW_HEIGHT - this.scrolled, height: ROW_HEIGHT };
      return { kind: 'text', label: `Row ${at + 1}`, box };
    });
    const built = rows.filter(({ box }) => box.y + box.height > LIST.y && box.y < LIST.y + LIST.height);
    return [
      { kind: 'text', id: 'status', label: this.held ? 'Held' : `Taps: ${this.taps}`, box: line(0) },
      { kind: 'button', id: 'add', label: 'Add', box: line(1) },
      { kind: 'field', id: 'name', value: this.name, focused: this.focused, box: line(2) },
      { kind: 'toggle', id: 'agree', label: 'Agree', checked: this.agreed, box: line(3) },
      { kind: 'button', id: 'next', label: 'Next', box: line(4) },
      { kind: 'list', id: 'rows', box: LIST, children: built },
    ];
  }

  touch(at: Point, holdMs = 0): void {
    if (this.swallows > 0) return void this.swallows--;
    const id = this.widgets().find(({ box }) => holds(box, at))?.id;
    if (id === 'add' && holdMs >= LONG_PRESS_MS) this.held = true;
    else if (id === 'add') this.taps++;
    else if (id === 'name') this.focused = this.keyboard = true;
    else if (id === 'agree') this.agreed = !this.agreed;
    else if (id === 'next') Object.assign(this, { page: 'details', focused: false, keyboard: false });
  }

  drag(from: Point, to: Point, durationMs: number): void {
    if (from.x === to.x && from.y === to.y) this.touch(from, durationMs);
    else if (holds(LIST, from))
      this.scrolled = Math.min(Math.max(this.scrolled + from.y - to.y, 0), ROWS * ROW_HEIGHT - LIST.height);
  }

  type(text: string): void {
    if (this.focused) this.name += text;
  }

  backspace(): void {
    if (this.focused) this.name = this.name.slice(0, -1);
  }

  back(): void {
    if (this.keyboard) this.keyboard = false;
    else if (this.page === 'details') this.page = 'home';
    else this.stop();
  }
}
