import { type ComponentProps, type ReactElement, type ReactNode, useId } from 'react';
import { Icon, type IconName } from './icon.tsx';

interface ButtonProps extends ComponentProps<'button'> {
  look?: 'primary' | 'quiet' | 'danger';
  icon?: IconName;
  /** Given for every button that saves or starts something. */
  busy?: boolean;
}

/** A busy button ignores presses but is not disabled, which would lose the keyboard's place. */
export function Button({ look, icon, busy, onClick, children, ...rest }: ButtonProps): ReactElement {
  const shown = busy ? 'busy' : icon;
  return (
    <button
      type="button"
      className={`button ${look ?? ''}`}
      aria-disabled={busy || undefined}
      onClick={(event) => {
        // A quick answer ends the work between the two clicks of a double click, or puts another button under it.
        if (busy || (busy === false && event.detail > 1)) event.preventDefault();
        else onClick?.(event);
      }}
      {...rest}
    >
      {shown && <Icon name={shown} />}
      {children}
    </button>
  );
}

export function Form({
  onSubmit,
  ...rest
}: Omit<ComponentProps<'form'>, 'onSubmit'> & { onSubmit(): void }): ReactElement {
  return (
    <form
      className="stack"
      onSubmit={(event) => {
        event.preventDefault();
        event.stopPropagation();
        onSubmit();
      }}
      {...rest}
    />
  );
}

interface Labelled {
  label: string;
  hint?: ReactNode;
  problem?: string;
  onValue(value: string): void;
}

function fieldOf<Tag extends 'input' | 'textarea' | 'select'>(
  tag: Tag,
): (props: Labelled & ComponentProps<Tag>) => ReactElement {
  const Control = tag as 'input';
  return function Field({ label, hint, problem, onValue, ...rest }) {
    const id = useId();
    const note = problem ?? hint;
    return (
      <div className="field">
        <label htmlFor={id}>{label}</label>
        <Control
          id={id}
          aria-describedby={note ? `${id}-note` : undefined}
          aria-invalid={problem !== undefined || undefined}
          onChange={({ target }) => onValue(target.value)}
          {...(rest as object)}
        />
        {note && (
          <p id={`${id}-note`} className={problem ? 'hint bad-text' : 'hint'}>
            {note}
          </p>
        )}
      </div>
    );
  };
}

export const TextField = fieldOf('input');
export const TextArea = fieldOf('textarea');
export const Select = fieldOf('select');

export function Check(props: {
  checked: boolean;
  disabled?: boolean;
  onValue(value: boolean): void;
  children: ReactNode;
}): ReactElement {
  return (
    <label className="check">
      <input
        type="checkbox"
        checked={props.checked}
        disabled={props.disabled}
        onChange={({ target }) => props.onValue(target.checked)}
      />
      <span>{props.children}</span>
    </label>
  );
}

interface ChoiceProps<Value extends string> {
  label: string;
  value: Value;
  options: Record<Value, string>;
  onValue(value: Value): void;
}

/** A few options side by side. They are radio buttons, so the arrow keys move among them. */
export function Choice<Value extends string>({ label, value, options, onValue }: ChoiceProps<Value>): ReactElement {
  const name = useId();
  return (
    <div className="choice" role="radiogroup" aria-label={label}>
      {(Object.entries(options) as [Value, string][]).map(([option, text]) => (
        <label key={option}>
          <input type="radio" name={name} checked={option === value} onChange={() => onValue(option)} />
          <span>{text}</span>
        </label>
      ))}
    </div>
  );
}
