import type { Diagnosis } from '@maestrosmith/contracts';
import type { ReactElement, ReactNode } from 'react';
import { Badge } from '../ui/badge.tsx';
import { formatMs } from '../ui/format.ts';
import { Code } from '../ui/layout.tsx';
import { Screenshot } from '../ui/screenshot.tsx';
import { Lines } from '../ui/states.tsx';
import { CAUSES } from './causes.ts';
import { ScreenComparison } from './comparison.tsx';

export function Fold({ title, text }: { title: string; text: string | undefined }): ReactNode {
  if (!text) return null;
  return (
    <details className="fold">
      <summary>{title}</summary>
      <Code>{text}</Code>
    </details>
  );
}

interface DiagnosisProps {
  jobId: string;
  diagnosis: Diagnosis;
  actions?: ReactNode;
}

export function DiagnosisPanel({ jobId, diagnosis, actions }: DiagnosisProps): ReactElement {
  const { cause, step, summary, evidence, screenshot, tree, logs, comparison } = diagnosis;
  const [words, tone] = CAUSES[cause];
  const log = logs.map(({ atMs, source, level, text }) => `${formatMs(atMs)}  ${source} ${level}: ${text}`).join('\n');
  return (
    <div className="diagnosis">
      <div className="stack tight">
        <div className="row">
          <Badge tone={tone}>{words}</Badge>
          {step && (
            <span className="muted prose">{`${step.file}${step.line === undefined ? '' : `, line ${step.line}`}`}</span>
          )}
        </div>
        <strong className="prose">{summary}</strong>
        <Lines lines={evidence} />
        <Fold title="What was on the screen" text={tree} />
        <Fold title="The app's log" text={log} />
        {actions}
      </div>
      {screenshot && <Screenshot jobId={jobId} name={screenshot} alt="The screen at the failure" />}
      {comparison && <ScreenComparison comparison={comparison} />}
    </div>
  );
}
