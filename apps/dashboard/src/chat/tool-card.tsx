import type { ChatActivity } from '@maestrosmith/contracts';
import { type ReactElement, type ReactNode, useLayoutEffect, useRef } from 'react';
import { Link } from 'react-router';
import { jobPath, queryString } from '../api/http.ts';
import { StatusIcon } from '../ui/badge.tsx';
import { Screenshot } from '../ui/screenshot.tsx';
import { screenshotsOf, type ToolUse } from './transcript.ts';

const VERBS: Record<string, string | undefined> = {
  run_tests: 'Run',
  diagnose_tests: 'Diagnose',
  propose_fix: 'Look for a fix',
  apply_fix: 'Try the fix',
};

interface OutputProps {
  activity: ChatActivity;
  verb: string;
  live: boolean;
  projectId: string;
}

function Output({ activity: { test, jobId, status, lines }, verb, live, projectId }: OutputProps): ReactElement {
  const output = useRef<HTMLPreElement>(null);
  useLayoutEffect(() => void output.current?.scrollTo(0, output.current.scrollHeight), [lines.length]);
  const shown = status === 'running' && !live ? 'cancelled' : status;
  return (
    <details className="chat-output" open={shown === 'running' || shown === 'failed'}>
      <summary>
        <StatusIcon status={shown} />
        <span className="grow">
          {verb} <code>{test}</code>
        </span>
        <span className="hint">Output</span>
      </summary>
      <pre ref={output} tabIndex={0} role="group" aria-label={`Output of ${test}`} aria-live="off">
        {lines.join('\n') || (shown === 'running' ? 'Waiting for the runner…' : 'No output.')}
      </pre>
      <Link to={jobPath(jobId) + queryString({ project: projectId })}>Open the job</Link>
    </details>
  );
}

/** What a tool did on the way. Its verdict comes as the message after it. */
export function ToolCard({ tool, live, projectId }: { tool: ToolUse; live: boolean; projectId: string }): ReactNode {
  const screenshots = screenshotsOf(tool);
  if (tool.activities.length + screenshots.length === 0) return null;
  return (
    <div className="stack tight">
      {tool.activities.map((activity) => (
        <Output
          key={activity.jobId}
          activity={activity}
          verb={VERBS[tool.name] ?? tool.name}
          live={live}
          projectId={projectId}
        />
      ))}
      {screenshots.map(({ jobId, name }) => (
        <Screenshot key={jobId + name} jobId={jobId} name={name} alt="The app's screen" />
      ))}
    </div>
  );
}
