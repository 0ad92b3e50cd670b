import type { Progress } from '@maestrosmith/contracts';
import type { ReactElement } from 'react';

export function Meter({ label, total, succeeded, failed }: Progress & { label: string }): ReactElement {
  const share = (part: number): { width: string } => ({ width: `${total === 0 ? 0 : (100 * part) / total}%` });
  return (
    <div
      className="meter"
      role="progressbar"
      aria-label={label}
      aria-valuemax={total}
      aria-valuenow={succeeded + failed}
    >
      <span className="good" style={share(succeeded)} />
      <span className="bad" style={share(failed)} />
    </div>
  );
}
