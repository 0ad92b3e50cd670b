// The app's picture, with a button over each of its elements.
import type { PickedDeed, WorkbenchElement, WorkbenchScreen, WorkbenchView } from '@maestrosmith/contracts';
import { type CSSProperties, type KeyboardEvent, type MouseEvent, type ReactElement, useRef, useState } from 'react';
import { Button } from '../ui/form.tsx';
import { Card } from '../ui/layout.tsx';
import { Empty, Loading } from '../ui/states.tsx';
import { ElementMenu } from './element-menu.tsx';
import { isPlainText, nameOf } from './offers.ts';
import type { Send } from './session.ts';

const MOVES: Record<string, number> = { ArrowDown: 1, ArrowRight: 1, ArrowUp: -1, ArrowLeft: -1 };
const areaOf = ({ box }: WorkbenchElement): number => box.width * box.height;

interface ScreenProps {
  view: WorkbenchView;
  /** Whether the session takes an order now. */
  isReady: boolean;
  /** The phase in which it last waited, which stays in view while an order is carried out. */
  phase: WorkbenchView['phase'];
  send: Send;
  onPick(deed: PickedDeed): void;
}

function boxOf({ box }: WorkbenchElement, { width, height }: WorkbenchScreen): CSSProperties {
  const share = (part: number, whole: number): string => `${(100 * part) / whole}%`;
  return {
    left: share(box.x, width),
    top: share(box.y, height),
    width: share(box.width, width),
    height: share(box.height, height),
  };
}

function Facts({ element, hint }: { element?: WorkbenchElement; hint: string }): ReactElement {
  if (!element) return <div className="element-facts muted">{hint}</div>;
  const { role, names, id, value, states = [], selector, portable } = element;
  const facts = [
    id && `id ${id}`,
    value && `holds “${value}”`,
    ...states,
    portable === false && 'not for Maestro itself',
  ];
  return (
    <div className="element-facts">
      <p>
        <strong>{role}</strong> {names.map((name) => `“${name}”`).join(' or ') || 'with no name'}{' '}
        <span className="muted">{facts.filter(Boolean).join(' · ')}</span>
      </p>
      <code>{JSON.stringify(selector)}</code>
    </div>
  );
}

function Tools({ phase, isReady, send, onPick }: ScreenProps): ReactElement {
  const tool = (label: string, deed: PickedDeed): ReactElement => (
    <Button look="quiet" aria-disabled={!isReady || undefined} onClick={() => onPick(deed)}>
      {label}
    </Button>
  );
  return (
    <div className="row tools">
      {phase !== 'mismatch' && tool('Scroll up', { kind: 'scroll', direction: 'up' })}
      {phase !== 'mismatch' && tool('Scroll down', { kind: 'scroll', direction: 'down' })}
      {phase === 'action' && tool('Back', { kind: 'back' })}
      {phase === 'action' && tool('Press Enter', { kind: 'pressKey', key: 'Enter' })}
      <Button
        look="quiet"
        icon="sync"
        aria-label="Look again"
        title="Look again"
        aria-disabled={!isReady || undefined}
        onClick={() => send({ order: 'look' })}
      />
    </div>
  );
}

function Picture({ view, isReady, phase, onPick, screen }: ScreenProps & { screen: WorkbenchScreen }): ReactElement {
  const { elements, width, height, picture, brought } = screen;
  const stage = useRef<HTMLDivElement>(null);
  const [pointed, setPointed] = useState<number>();
  const [cursor, setCursor] = useState(1);
  const [opened, setOpened] = useState<{ number: number; revision: number }>();
  const mayAct = phase === 'action';
  const mayPick = mayAct || phase === 'checks';
  const menuOf = opened?.revision === view.revision ? elements[opened.number - 1] : undefined;
  const focus = (number: number): void =>
    stage.current?.querySelector<HTMLElement>(`[data-number="${number}"]`)?.focus({ preventScroll: true });

  function choose(element: WorkbenchElement, event: MouseEvent): void {
    event.preventDefault();
    if (!isReady || !mayPick) return;
    const wantsMenu =
      event.shiftKey || event.type === 'contextmenu' || isPlainText(element) || element.role === 'field';
    if (mayAct && !wantsMenu) onPick({ kind: 'tap', element: element.number });
    else setOpened({ number: element.number, revision: view.revision });
  }
  function onKey(event: KeyboardEvent, element: WorkbenchElement): void {
    const { key, ctrlKey, metaKey, altKey } = event;
    if (ctrlKey || metaKey || altKey) return;
    if (key === 'Enter' && event.shiftKey && isReady && mayPick) {
      event.preventDefault();
      return setOpened({ number: element.number, revision: view.revision });
    }
    const later = [...elements.slice(element.number), ...elements.slice(0, element.number)];
    const byLetter = /^\S$/u.test(key)
      ? later.find(({ name }) => name?.toLowerCase().startsWith(key.toLowerCase()))
      : undefined;
    const move = MOVES[key];
    const next = move === undefined ? byLetter : elements.at((element.number - 1 + move) % elements.length);
    if (!next) return;
    event.preventDefault();
    focus(next.number);
  }
  function closeMenu(): void {
    setOpened(undefined);
    if (menuOf) focus(menuOf.number);
  }

  // A small element lies over the card that it is in.
  const bySize = elements.toSorted((a, b) => areaOf(b) - areaOf(a));
  const news = new Set(phase === 'checks' ? brought.map(({ element }) => element) : []);
  const hints = {
    action: 'Click a control to tap it, or a field to type. Right-click or Shift+Enter offers more, and checks.',
    checks: 'Click an element to check its text or state. What the step brought is outlined.',
  };
  return (
    <>
      <div className="stage-room">
        <div
          ref={stage}
          className="stage"
          aria-busy={view.phase === 'working'}
          style={{
            aspectRatio: `${width} / ${height}`,
            width: `min(100%, ${width}px, var(--stage-height) * ${width / height})`,
          }}
        >
          {picture !== undefined && <img src={`data:image/png;base64,${picture}`} alt="The app's screen" />}
          <div
            role="group"
            aria-label="Elements"
            className={picture === undefined ? 'spots bare' : 'spots'}
            onMouseLeave={() => setPointed(undefined)}
          >
            {elements.map((element) => (
              <button
                key={element.number}
                type="button"
                data-number={element.number}
                className={['spot', news.has(element.number) && 'new', element === menuOf && 'open']
                  .filter(Boolean)
                  .join(' ')}
                style={{ ...boxOf(element, screen), zIndex: bySize.indexOf(element) }}
                aria-label={nameOf(element)}
                aria-disabled={!isReady || !mayPick || undefined}
                tabIndex={element.number === Math.min(cursor, elements.length) ? 0 : -1}
                onMouseEnter={() => setPointed(element.number)}
                onFocus={() => {
                  setCursor(element.number);
                  setPointed(element.number);
                }}
                onClick={(event) => choose(element, event)}
                onContextMenu={(event) => choose(element, event)}
                onKeyDown={(event) => onKey(event, element)}
              />
            ))}
          </div>
          {menuOf && (
            <>
              <div className="menu-backdrop" onClick={closeMenu} />
              <ElementMenu
                element={menuOf}
                screen={screen}
                mayAct={mayAct}
                variables={view.variables}
                onClose={closeMenu}
                onPick={(deed) => {
                  closeMenu();
                  onPick(deed);
                }}
              />
            </>
          )}
        </div>
      </div>
      <Facts
        element={menuOf ?? elements[(pointed ?? 0) - 1]}
        hint={
          phase === 'action' || phase === 'checks'
            ? hints[phase]
            : 'Point at an element to see its names and its selector.'
        }
      />
    </>
  );
}

export function LiveScreen(props: ScreenProps): ReactElement {
  const { view, phase } = props;
  const { screen } = view;
  const isLive = ['action', 'checks', 'mismatch'].includes(phase);
  return (
    <Card
      title={phase === 'done' || phase === 'closed' ? 'The last screen' : 'The app'}
      actions={isLive && <Tools {...props} />}
      flush
    >
      {screen && screen.width > 0 ? (
        <Picture {...props} screen={screen} />
      ) : phase === 'working' ? (
        <Loading>Starting the app…</Loading>
      ) : (
        <Empty icon="info" title="The app showed nothing" />
      )}
    </Card>
  );
}
