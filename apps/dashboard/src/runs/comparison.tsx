import type { Comparison, RecordedScreen, ScreenDifference } from '@maestrosmith/contracts';
import type { ReactElement } from 'react';

const SHOWN_DIFFERENCES = 12;
const MARGIN = 24;
/** A wide screen is squeezed only sideways, as its lines of text would else lie on each other. */
const LEAST_HEIGHT_SCALE = 0.55;

interface Size {
  width: number;
  height: number;
}

/** The part of the two screens that has anything on it, so that a few elements are not drawn tiny. */
function usedPartOf(screens: RecordedScreen[]): Size {
  const boxes = screens.flatMap(({ elements }) => elements.map(({ box }) => box));
  const upTo = (side: keyof Size, start: 'x' | 'y'): number => {
    const whole = Math.max(1, ...screens.map((screen) => screen[side]));
    return Math.min(whole, Math.max(whole / 4, ...boxes.map((box) => box[start] + box[side] + MARGIN)));
  };
  return { width: upTo('width', 'x'), height: upTo('height', 'y') };
}

function percent(part: number, whole: number): string {
  return `${(100 * part) / whole}%`;
}

interface SketchProps {
  side: 'green' | 'red';
  caption: string;
  screen: RecordedScreen;
  size: Size;
  differences: ScreenDifference[];
}

/** A passing run keeps no picture, so both screens are drawn from their elements. */
function Sketch({ side, caption, screen, size: { width, height }, differences }: SketchProps): ReactElement {
  return (
    <figure className={`sketch ${side}`}>
      <figcaption>{caption}</figcaption>
      <div
        role="img"
        aria-label={caption}
        style={{ aspectRatio: `${width} / ${height}`, minHeight: height * LEAST_HEIGHT_SCALE }}
      >
        {screen.elements.map(({ role, names: [name], id, icon, value, box }, at) => {
          const number = differences.findIndex((difference) => difference[side] === at) + 1;
          // A passing run reads few icons, so showing the others on one side would look like a difference.
          const words = [name ?? (number > 0 ? icon : undefined) ?? id, value].filter(Boolean).join(': ');
          const place = {
            left: percent(box.x, width),
            top: percent(box.y, height),
            width: percent(box.width, width),
            height: percent(box.height, height),
          };
          return (
            <div key={at} data-role={role} className={number > 0 ? 'differs' : undefined} style={place} title={words}>
              {number > 0 && <b>{number}</b>}
              <span>{words}</span>
            </div>
          );
        })}
      </div>
    </figure>
  );
}

export function ScreenComparison({
  comparison: { step, green, red, ...rest },
}: {
  comparison: Comparison;
}): ReactElement {
  const differences = rest.differences.slice(0, SHOWN_DIFFERENCES);
  const more = rest.differences.length - differences.length;
  const shared = { size: usedPartOf([green, red]), differences };
  return (
    <div className="comparison">
      <div className="sketches">
        <Sketch side="green" caption="When it last passed" screen={green} {...shared} />
        <Sketch side="red" caption="In this run" screen={red} {...shared} />
      </div>
      <div className="stack tight">
        <strong className="prose">{`What differs at step ${step.step}: ${step.description}`}</strong>
        {differences.length === 0 && <p className="muted">The two screens show the same.</p>}
        <ol className="prose">
          {differences.map(({ text }, at) => (
            <li key={at}>{text}</li>
          ))}
        </ol>
        {more > 0 && <p className="muted">{`And ${more} more.`}</p>}
      </div>
    </div>
  );
}
