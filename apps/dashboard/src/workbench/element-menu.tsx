import type { PickedDeed, WorkbenchElement, WorkbenchScreen } from '@maestrosmith/contracts';
import { type KeyboardEvent, type ReactElement, useEffect, useRef, useState } from 'react';
import { Button, Form } from '../ui/form.tsx';
import { checksOf, gesturesOn, nameOf, type Offer } from './offers.ts';

interface MenuProps {
  element: WorkbenchElement;
  screen: WorkbenchScreen;
  /** The step's action is being recorded. Otherwise there are only checks. */
  mayAct: boolean;
  variables: string[];
  onPick(deed: PickedDeed): void;
  onClose(): void;
}

const MOVES: Record<string, number> = { ArrowDown: 1, ArrowUp: -1 };

function Offers({
  title,
  offers,
  onPick,
}: { title: string; offers: Offer[] } & Pick<MenuProps, 'onPick'>): ReactElement | null {
  if (offers.length === 0) return null;
  return (
    <div role="group" aria-label={title} className={title === 'Do' ? 'offers paired' : 'offers'}>
      <p className="nav-group">{title}</p>
      {offers.map(({ label, deed }) => (
        <button key={label} type="button" className="nav-item" onClick={() => onPick(deed)}>
          {label}
        </button>
      ))}
    </div>
  );
}

/** It stands beside its element, on the side that has more room. */
export function ElementMenu({ element, screen, mayAct, variables, onPick, onClose }: MenuProps): ReactElement {
  const menu = useRef<HTMLDivElement>(null);
  const [text, setText] = useState('');
  const controls = (): HTMLElement[] => [...(menu.current?.querySelectorAll<HTMLElement>('input, button') ?? [])];
  useEffect(() => (controls()[0] ?? menu.current)?.focus({ preventScroll: true }), []);
  function onKey(event: KeyboardEvent): void {
    if (event.key === 'Escape') onClose();
    const move = MOVES[event.key];
    if (move === undefined) return;
    event.preventDefault();
    const all = controls();
    all.at((all.indexOf(event.target as HTMLElement) + move) % all.length)?.focus();
  }
  const { number, role, box } = element;
  const [top, bottom] = [box.y, box.y + box.height].map((y) =>
    Math.min(100, Math.max(0, (100 * y) / screen.height)),
  ) as [number, number];
  const side =
    box.height > screen.height / 2
      ? { top: `${top}%` }
      : top + bottom < 100
        ? { top: `${bottom}%` }
        : { bottom: `${100 - top}%` };
  const left = `clamp(0px, ${(100 * box.x) / screen.width}%, 100% - var(--menu-width))`;
  const typing = variables.map((name): Offer => ({
    label: `Type the value of ${name}`,
    deed: { kind: 'type', element: number, text: `\${${name}}` },
  }));
  const checks = checksOf(element);
  return (
    <div
      ref={menu}
      className="element-menu"
      role="dialog"
      aria-label={nameOf(element)}
      tabIndex={-1}
      style={{ ...side, left }}
      onKeyDown={onKey}
    >
      {mayAct && role === 'field' && (
        <>
          <Form className="row typing" onSubmit={() => onPick({ kind: 'type', element: number, text })}>
            <input
              aria-label="Text to type"
              placeholder="Text to type"
              autoComplete="off"
              value={text}
              onChange={({ target }) => setText(target.value)}
            />
            <Button type="submit" look="primary">
              {text === '' ? 'Clear' : 'Type'}
            </Button>
          </Form>
          {element.secure && (
            <p className="hint">What you type is written into the flow. Give a real password as a variable.</p>
          )}
          <Offers title="Variables" offers={typing} onPick={onPick} />
        </>
      )}
      <Offers title="Check" offers={checks} onPick={onPick} />
      {mayAct && <Offers title="Do" offers={gesturesOn(element)} onPick={onPick} />}
      {!mayAct && checks.length === 0 && <p className="hint">It has no text and no state that an assertion can see.</p>}
    </div>
  );
}
