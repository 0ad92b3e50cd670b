import type { UseQueryResult } from '@tanstack/react-query';
import type { ReactElement, ReactNode } from 'react';
import { statusOf } from '../api/http.ts';
import type { Tone } from './badge.tsx';
import { Icon, type IconName } from './icon.tsx';

const ICONS: Record<Tone, IconName> = { good: 'passed', bad: 'failed', warn: 'warning', info: 'info', plain: 'info' };
const WARNINGS_SHOWN = 20;
const HEADINGS: Record<number, string> = {
  0: 'No connection',
  401: 'Signed out',
  403: 'Not allowed',
  404: 'Not found',
};

interface NoticeProps {
  tone: Tone;
  title?: ReactNode;
  icon?: IconName;
  actions?: ReactNode;
  children?: ReactNode;
}

export function Notice({ tone, title, icon, actions, children }: NoticeProps): ReactElement {
  return (
    <div className={`notice ${tone}`} role={tone === 'bad' ? 'alert' : 'status'}>
      <Icon name={icon ?? ICONS[tone]} />
      <div className="grow">
        {title && <strong>{title}</strong>}
        {children && <div className="prose">{children}</div>}
      </div>
      {actions && <div className="row">{actions}</div>}
    </div>
  );
}

export function Warnings({ warnings, title }: { warnings: string[]; title?: string }): ReactNode {
  if (warnings.length === 0) return null;
  const more = warnings.length - WARNINGS_SHOWN;
  const lines = more > 0 ? [...warnings.slice(0, WARNINGS_SHOWN), `And ${more} more.`] : warnings;
  return (
    <Notice tone="warn" title={title}>
      {warnings.length === 1 ? warnings[0] : <Lines lines={lines} />}
    </Notice>
  );
}

export function Lines({ lines }: { lines: string[] }): ReactElement {
  return (
    <ul className="bullets prose">
      {lines.map((line, at) => (
        <li key={at}>{line}</li>
      ))}
    </ul>
  );
}

/** Shows nothing for no error. */
export function Failure({ error, onRetry }: { error: Error | null; onRetry?: () => unknown }): ReactNode {
  if (!error) return null;
  const status = statusOf(error);
  const retry = onRetry && status !== 403 && status !== 404 && (
    <button type="button" className="button" onClick={() => void onRetry()}>
      Try again
    </button>
  );
  const look = status === 403 ? ({ tone: 'warn', icon: 'lock' } as const) : ({ tone: 'bad' } as const);
  return (
    <Notice {...look} title={status === undefined ? undefined : HEADINGS[status]} actions={retry}>
      {error.message}
    </Notice>
  );
}

export function Loading({ children = 'Loading…' }: { children?: ReactNode }): ReactElement {
  return (
    <p className="loading" role="status">
      <Icon name="busy" />
      {children}
    </p>
  );
}

interface EmptyProps {
  icon: IconName;
  title: string;
  action?: ReactNode;
  children?: ReactNode;
}

export function Empty({ icon, title, action, children }: EmptyProps): ReactElement {
  return (
    <div className="empty">
      <Icon name={icon} />
      <strong>{title}</strong>
      {children && <p>{children}</p>}
      {action && <div className="row">{action}</div>}
    </div>
  );
}

/** Data that could not be read again stays in view, under the error that says so, unless it is forbidden or gone. */
export function Loaded<Data>({
  query: { data, error, refetch },
  children,
}: {
  query: UseQueryResult<Data>;
  children: (data: Data) => ReactNode;
}): ReactElement {
  return (
    <>
      <Failure error={error} onRetry={refetch} />
      {data === undefined || [403, 404].includes(statusOf(error) ?? 0) ? !error && <Loading /> : children(data)}
    </>
  );
}
