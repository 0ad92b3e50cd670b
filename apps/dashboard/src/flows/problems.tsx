import type { Diagnostic } from '@maestrosmith/flow';
import { keepPreviousData, useQuery } from '@tanstack/react-query';
import { type ReactElement, useEffect, useState } from 'react';
import { call } from '../api/http.ts';
import { StatusIcon } from '../ui/badge.tsx';
import { Button } from '../ui/form.tsx';
import { count } from '../ui/format.ts';
import { Failure } from '../ui/states.tsx';

const PAUSE_MS = 300;
const MOST_SHOWN = 50;

interface Verdict {
  diagnostics: Diagnostic[];
  fixedYaml?: string;
}

export interface Lint {
  verdict: Verdict | undefined;
  /** Whether the verdict is of the text as it is now. */
  current: boolean;
  error: Error | null;
}

/** The gateway's own check, with the project's registry, after each pause in typing. */
export function useLint(projectId: string, text: string): Lint {
  const [rested, setRested] = useState(text);
  useEffect(() => {
    const timer = setTimeout(() => setRested(text), PAUSE_MS);
    return () => clearTimeout(timer);
  }, [text]);
  const { data, error, isPlaceholderData } = useQuery({
    queryKey: ['lint', projectId, rested],
    queryFn: ({ signal }) => call<Verdict>('/maestro/validate', { body: { projectId, yaml: rested || '\n' }, signal }),
    placeholderData: keepPreviousData,
    gcTime: 0,
  });
  return { verdict: data, error, current: rested === text && data !== undefined && !isPlaceholderData };
}

interface ProblemsProps extends Lint {
  onPick(line: number, column: number): void;
  onFix?(text: string): void;
}

export function Problems({ verdict, current, error, onPick, onFix }: ProblemsProps): ReactElement {
  if (error) return <Failure error={error} />;
  const { diagnostics = [], fixedYaml } = verdict ?? {};
  const errors = diagnostics.filter(({ severity }) => severity === 'error').length;
  const summary =
    diagnostics.length === 0
      ? 'No problems'
      : `${count(errors, 'error')}, ${count(diagnostics.length - errors, 'warning')}`;
  return (
    <div className="problems">
      <div className="row">
        {verdict && <StatusIcon status={errors > 0 ? 'failed' : diagnostics.length > 0 ? 'warned' : 'passed'} />}
        <span className="grow" role="status">
          {verdict ? summary : 'Checking…'}
        </span>
        {onFix && fixedYaml !== undefined && (
          <Button disabled={!current} onClick={() => onFix(fixedYaml)}>
            Apply safe fixes
          </Button>
        )}
      </div>
      {diagnostics.length > 0 && (
        <ul aria-label="Problems">
          {diagnostics.slice(0, MOST_SHOWN).map(({ line, column, severity, message }, at) => (
            <li key={at}>
              <button type="button" onClick={() => onPick(line, column)}>
                <StatusIcon status={severity === 'error' ? 'failed' : 'warned'} />
                <span className="grow prose">{message}</span>
                <span className="muted">Line {line}</span>
              </button>
            </li>
          ))}
        </ul>
      )}
    </div>
  );
}
