import type { ReactElement, ReactNode } from 'react';
import { asWords } from './format.ts';
import { Icon, type IconName } from './icon.tsx';

export type Tone = 'good' | 'bad' | 'warn' | 'info' | 'plain';

const LOOKS: [Tone, IconName, string[]][] = [
  ['good', 'passed', ['succeeded', 'passed', 'approved', 'generated', 'healed', 'verified']],
  ['bad', 'failed', ['failed', 'app_bug']],
  ['warn', 'warning', ['warned', 'unresolved', 'needs_review', 'kept', 'paused', 'flaky', 'stale']],
  ['bad', 'mismatch', ['mismatch']],
  ['warn', 'unproven', ['unproven']],
  ['plain', 'draft', ['draft']],
  ['info', 'busy', ['running']],
  ['plain', 'waiting', ['queued', 'pending']],
  ['plain', 'passed', ['cached']],
  ['plain', 'skipped', ['cancelled', 'skipped', 'rejected', 'not_checked', 'not_run']],
];

export function lookOf(status: string): { tone: Tone; icon: IconName } {
  const [tone = 'plain', icon = 'info'] = LOOKS.find(([, , statuses]) => statuses.includes(status)) ?? [];
  return { tone, icon };
}

export function Badge({ tone = 'plain', children }: { tone?: Tone; children: ReactNode }): ReactElement {
  return <span className={`badge ${tone}`}>{children}</span>;
}

export function Status({ status, label }: { status: string; label?: string }): ReactElement {
  const { tone, icon } = lookOf(status);
  return (
    <Badge tone={tone}>
      <Icon name={icon} />
      {label ?? asWords(status)}
    </Badge>
  );
}

export function StatusIcon({ status }: { status: string }): ReactElement {
  const { tone, icon } = lookOf(status);
  return (
    <span className={`status-icon ${tone}`}>
      <Icon name={icon} label={asWords(status)} />
    </span>
  );
}
