interface Size {
  width: number;
  height: number;
}

/** What headless Chrome takes from a window's height for its own bars. Measured on Chromium 156. */
const BARS_PX = 143;
/** Chrome makes no narrower window, so Maestro can show no narrower page. */
export const MAESTRO_MIN_WIDTH = 500;

/** Maestro's `--screen-size` for a page of this size. That option sizes the window, and not the page. */
export function maestroScreenSize({ width, height }: Size): string {
  return `${width}x${height + BARS_PX}`;
}
