import type { Box, Point } from '@maestrosmith/contracts';
import { isSameIcon, usualIcon } from '@maestrosmith/language';
import type { IconPlace, SeenIcon } from '@maestrosmith/runtime';
import { type Figure, figuresIn, type Picture } from './figures.ts';
import { bestFits, type Fit } from './fit.ts';
import { inkOf } from './ink.ts';
import { fillOutline, type Glyph } from './outline.ts';

/** The first looks past ripples and shadows, and the second finds a greyed icon. */
const EVENNESS = [32, 6];
/** In steps of that evenness. The edges of a fainter figure are found only in part. */
const LEAST_CONTRAST = 2.5;
const LEAST_SIDE_PX = 6;
const LEAST_FONT_SIZE_PX = 12.5;
const MOST = { worst: 0.36, hidden: 0.45 };
/** Another glyph is ruled out once its error is this far above the best one's. */
const LEAD = { times: 1.5, plus: 0.002 };
/** What Flutter paints by itself for a checkbox, a radio button or a switch. */
const TOGGLE_PARTS = /^(?:check_box|indeterminate_check_box|radio_button|toggle_|trip_origin)/;
/** An empty avatar, a swatch or a box looks the same as these. */
const BARE_SHAPE =
  /^(?:circle|lens|brightness_1|fiber_manual_record|square|rectangle|crop_(?!rotate|free)\w+)(?:_fill(?:ed)?)?$/;
/** A figure that takes this share of its control both ways is the control's own disc, ring or tile. */
const FILLS = 0.95;

function sideOf({ width, height }: Box): number {
  return Math.max(width, height);
}

/** A few pixels are like many things, and a small letter is like some glyph, so a small shape has to fit better. */
function mostError(sidePx: number): number {
  return Math.min(0.02, (sidePx - 4) * 0.00125);
}

/** What an icon font has too, and is more likely to be drawn without one. */
function isPainted(name: string, twins: string[], { toggle = false }: IconPlace): boolean {
  if (twins.some((twin) => TOGGLE_PARTS.test(twin))) return toggle || BARE_SHAPE.test(name);
  return twins.some((twin) => BARE_SHAPE.test(twin));
}

/** Whether a font has one drawing twice, in whatever size. */
function isSameDrawing(a: Glyph, b: Glyph): boolean {
  const side = 32;
  const draw = ({ outline, width, height }: Glyph): Float32Array =>
    fillOutline(outline, { x: side / 2, y: side / 2, scale: side / Math.max(width, height) }, side, side);
  const other = draw(b);
  return draw(a).every((share, cell) => Math.abs(share - (other[cell] ?? 0)) < 0.3);
}

/** The names of the best fit, unless a glyph that means something else fits nearly as well. */
function namesOf(best: Fit, fits: Fit[]): string[] {
  const close = fits.filter(({ error }) => error <= best.error * LEAD.times + LEAD.plus).map(({ glyph }) => glyph);
  const twinsOf = (glyph: Glyph): string[] =>
    close.flatMap((other) => (other.name !== undefined && isSameDrawing(glyph, other) ? other.name : []));
  const names = twinsOf(best.glyph);
  const agrees = (glyph: Glyph): boolean => twinsOf(glyph).some((twin) => names.some((name) => isSameIcon(name, twin)));
  return close.every(agrees) ? close.flatMap(({ name }) => name ?? []) : [];
}

/** What is left of an icon at the edge of a list can look like another, which then would reach out of its control. */
function liesIn({ glyph: { cell }, at }: Fit, box: Box): boolean {
  const slack = 0.15 * at.scale + 1;
  const left = at.x + cell.x * at.scale;
  const top = at.y + cell.y * at.scale;
  return (
    at.scale >= LEAST_FONT_SIZE_PX &&
    left >= box.x - slack &&
    top >= box.y - slack &&
    left + cell.width * at.scale <= box.x + box.width + slack &&
    top + cell.height * at.scale <= box.y + box.height + slack
  );
}

/** Whether a figure is all that the control shows, but for a disc or a ring around it, and is no detail of a drawing. */
function standsAlone(figure: Figure, outermost: Figure, { box, toggle }: IconPlace): boolean {
  if (figure.bounds.width - 2 >= FILLS * box.width && figure.bounds.height - 2 >= FILLS * box.height) return false;
  const frame = sideOf(figure.ground);
  const isFramed = frame >= 0.7 * sideOf(outermost.bounds);
  return isFramed && frame >= (toggle ? 0.9 * sideOf(box) : 0.45 * Math.min(box.width, box.height));
}

/**
 * The icon that a control is drawn as, if it is just one icon and only one name fits. The picture has a few pixels
 * around the control's box.
 */
export async function matchIcon(
  picture: Picture,
  place: IconPlace,
  glyphs: readonly Glyph[],
): Promise<SeenIcon | undefined> {
  for (const evenness of EVENNESS) {
    const figures = figuresIn(picture, evenness);
    for (const figure of figures) {
      if (!standsAlone(figure, figures[0] ?? figure, place)) continue;
      const ink = inkOf(picture, figure);
      if (!ink || ink.contrast < LEAST_CONTRAST * evenness || sideOf(ink.bounds) < LEAST_SIDE_PX) continue;
      const fits = await bestFits(ink, glyphs);
      const [best] = fits;
      if (!best || best.error > mostError(sideOf(ink.bounds)) || best.worst > MOST.worst) continue;

      const names = namesOf(best, fits);
      const name = usualIcon(names);
      const isWhole =
        best.hidden <= MOST.hidden && fits.some((fit) => fit.glyph.name === name && liesIn(fit, place.box));
      const isText = place.numbered === true && !ink.hidden;
      const centre: Point = { x: best.at.x, y: best.at.y };
      return name !== undefined && isWhole && !isPainted(name, names, place) && !isText ? { name, centre } : undefined;
    }
  }
  return undefined;
}
