import { readFileSync } from 'node:fs';
import type { Box, Point } from '@maestrosmith/contracts';

const CELL = 64;
const COLUMNS = 12;

function badge(count: string, offset: number): string {
  const place = `position: absolute; top: ${offset}px; right: ${offset}px; min-width: 16px; border-radius: 8px`;
  return `<b style="${place}; background: #d32f2f; color: white; font: 10px/16px sans-serif">${count}</b>`;
}

/** The ways in which apps draw an icon button: its side, its CSS, that of the page behind it, and what lies over it. */
export const ICON_STYLES = {
  plain: {},
  small: { side: 32, css: 'font-size: 16px' },
  large: { side: 56, css: 'font-size: 40px; color: #1976d2' },
  'no padding': { side: 24 },
  'between pixels': { css: 'font-size: 21px; transform: translate(0.4px, 0.3px) rotate(0.01deg)' },
  'light on dark': { css: 'color: #e6e1e5', behind: 'background: #141218' },
  disabled: { css: 'color: #0000001f' },
  gradient: { css: 'color: white', behind: 'background: linear-gradient(135deg, #3f51b5, #e040fb)' },
  disc: { css: 'color: white; background: #6750a4; border-radius: 50%' },
  ring: { css: 'border-radius: 50%; box-shadow: inset 0 0 0 1px #79747e' },
  floating: { side: 56, css: 'background: #eaddff; border-radius: 16px; box-shadow: 0 3px 6px #0006' },
  hovered: { css: 'background: #00000014; border-radius: 50%' },
  badge: { side: 48, over: badge('3', 4) },
} satisfies Record<string, Style>;

interface Style {
  side?: number;
  css?: string;
  behind?: string;
  over?: string;
}

export interface PaintedButton extends Style {
  html: string;
}

export interface IconPage {
  html: string;
  /** In the units of the screen. */
  width: number;
  boxes: Box[];
  viewport: { width: number; height: number };
}

/** Buttons in rows, for a browser to paint with an icon font. `ratio` is the pixels for each unit of the screen. */
export function iconPage(fontFile: string, buttons: PaintedButton[], ratio = 1): IconPage {
  const cornerOf = (at: number): Point => ({ x: (at % COLUMNS) * CELL, y: Math.floor(at / COLUMNS) * CELL });
  const cells = buttons.map(({ html, side = 40, css = '', behind = '', over = '' }, at) => {
    const { x, y } = cornerOf(at);
    const inset = (CELL - side) / 2;
    return {
      box: { x: x + inset, y: y + inset, width: side, height: side },
      html: `<div style="left: ${x}px; top: ${y}px; width: ${CELL}px; height: ${CELL}px; ${behind}">
        <div style="inset: ${inset}px; ${css}">${html}${over}</div></div>`,
    };
  });
  const html = `<style>
    @font-face { font-family: icons; src: url(data:font/otf;base64,${readFileSync(fontFile, 'base64')}) }
    body { margin: 0; zoom: ${ratio}; background: #fef7ff; color: #49454f; font: 24px/1 icons; will-change: opacity }
    div { position: absolute; display: grid; place-content: center; text-align: center }
  </style>${cells.map((cell) => cell.html).join('')}`;
  const width = COLUMNS * CELL;
  const height = Math.ceil(buttons.length / COLUMNS) * CELL;
  const viewport = { width: Math.round(width * ratio), height: Math.ceil(height * ratio) };
  return { html, width, boxes: cells.map(({ box }) => box), viewport };
}
