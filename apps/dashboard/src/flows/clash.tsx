import type { EditClash } from '@maestrosmith/contracts';
import type { ReactElement } from 'react';
import { Button } from '../ui/form.tsx';
import { Notice } from '../ui/states.tsx';

const CLASHES_SHOWN = 10;

function Side({ title, text }: { title: string; text: string }): ReactElement {
  return (
    <div>
      <p className="hint">{title}</p>
      <pre className="code" tabIndex={0} role="group" aria-label={title}>
        {text || <span className="muted">Removed</span>}
      </pre>
    </div>
  );
}

/** Why a save was refused. `onCombine` puts both edits in the editor, and stores nothing. */
export function ClashNotice({ clash, onCombine }: { clash: EditClash; onCombine(): void }): ReactElement {
  const { version, clashes, combined, yours } = clash;
  return (
    <Notice tone="bad" title={`Nothing was saved: version ${version} changes the same part of the flow`}>
      <p>Your text is still in the editor. Version {version} stays among the versions, whatever you do.</p>
      {clashes.slice(0, CLASHES_SHOWN).map((each, at) => (
        <div className="clash" key={at}>
          <Side title={`Version ${version}`} text={each.theirs} />
          <Side title={`Yours, from line ${each.line}`} text={each.yours} />
        </div>
      ))}
      {clashes.length > CLASHES_SHOWN && <p>And {clashes.length - CLASHES_SHOWN} more.</p>}
      <div className="row">
        <Button onClick={onCombine}>Keep mine here</Button>
        {combined !== yours && <span className="hint">Its other changes come into the editor.</span>}
      </div>
    </Notice>
  );
}
