import { type ReactElement, type ReactNode, useEffect, useId, useReducer } from 'react';
import { formatAge } from './format.ts';

interface PageProps {
  title: string;
  /** A link to the list that this page is one of. */
  parent?: ReactNode;
  badge?: ReactNode;
  lead?: ReactNode;
  actions?: ReactNode;
  children?: ReactNode;
}

export function Page({ title, parent, badge, lead, actions, children }: PageProps): ReactElement {
  useEffect(() => void (document.title = `${title} · MaestroSmith`), [title]);
  return (
    <div className="page">
      <header className="page-head">
        <div className="grow">
          {parent && <div className="parent">{parent}</div>}
          <div className="row">
            <h1>{title}</h1>
            {badge}
          </div>
          {lead && <div className="lead">{lead}</div>}
        </div>
        {actions && <div className="row">{actions}</div>}
      </header>
      {children}
    </div>
  );
}

interface CardProps {
  title?: string;
  note?: ReactNode;
  actions?: ReactNode;
  /** For a table or an editor, which reaches the card's edges. */
  flush?: boolean;
  children: ReactNode;
}

export function Card({ title, note, actions, flush, children }: CardProps): ReactElement {
  const id = useId();
  return (
    <section className="card" aria-labelledby={title && id}>
      {(title ?? actions) && (
        <div className="card-head">
          {title && (
            <div className="grow">
              <h2 id={id}>{title}</h2>
              {note && <p className="muted">{note}</p>}
            </div>
          )}
          {actions}
        </div>
      )}
      <div className={flush ? 'card-flush' : 'card-body'}>{children}</div>
    </section>
  );
}

export function Figure({ label, value, note }: { label: string; value: ReactNode; note?: ReactNode }): ReactElement {
  return (
    <div className="figure">
      <dt>{label}</dt>
      <dd className="figure-value">{value}</dd>
      {note && <dd className="muted">{note}</dd>}
    </div>
  );
}

/** Text with its own line breaks. It takes the focus, so that keys can scroll it. */
export function Code({ children }: { children: ReactNode }): ReactElement {
  return (
    <pre className="code" tabIndex={0}>
      {children}
    </pre>
  );
}

export function Age({ at }: { at: string }): ReactElement {
  const [now, tick] = useReducer(() => Date.now(), undefined, Date.now);
  useEffect(() => {
    const timer = setInterval(tick, 30_000);
    return () => clearInterval(timer);
  }, []);
  return (
    <time dateTime={at} title={new Date(at).toLocaleString()}>
      {formatAge(at, now)}
    </time>
  );
}
