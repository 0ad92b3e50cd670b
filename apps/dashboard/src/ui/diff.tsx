import type { ReactElement } from 'react';

const KINDS: Record<string, string> = { '+': 'added', '-': 'removed', '@': 'hunk' };

/** A unified diff. */
export function Diff({ patch }: { patch: string }): ReactElement {
  const lines = patch.trimEnd().split('\n');
  const isHeader = (at: number): boolean =>
    Boolean(lines[at]?.startsWith('--- ') && lines[at + 1]?.startsWith('+++ ') && lines[at + 2]?.startsWith('@@'));
  return (
    <pre className="code diff" tabIndex={0} role="group" aria-label="Changes">
      {lines.map((line, at) => {
        if (isHeader(at) || /^(?:={20,}|Index: |diff --git |\\ No newline)/.test(line)) return null;
        const [kind, text] = isHeader(at - 1)
          ? ['file', line.replace(/^\+\+\+ (?:b\/)?/, '')]
          : [KINDS[line.charAt(0)], line];
        return (
          <span key={at} className={kind}>
            {kind === 'file' || kind === 'hunk' ? text : [<i key="sign">{text.charAt(0)}</i>, text.slice(1)]}
          </span>
        );
      })}
    </pre>
  );
}
