import { type ReactElement, type ReactNode, useEffect, useState } from 'react';
import { artifactPath, send } from '../api/http.ts';
import { Dialog } from './dialog.tsx';

interface ScreenshotProps {
  jobId: string;
  name: string;
  alt: string;
  /** Marks that lie over it. */
  children?: ReactNode;
}

/** An image among a job's files. It is fetched, as an <img> cannot send the token. */
export function Screenshot({ jobId, name, alt, children }: ScreenshotProps): ReactElement {
  const [source, setSource] = useState<string | Error>();
  const [enlarged, setEnlarged] = useState(false);
  useEffect(() => {
    const stop = new AbortController();
    let address = '';
    send(artifactPath(jobId, name), { signal: stop.signal })
      .then(async (response) => new Blob([await response.arrayBuffer()], { type: 'image/png' }))
      .then((image) => setSource((address = URL.createObjectURL(image))))
      .catch((error: Error) => stop.signal.aborted || setSource(error));
    return () => {
      stop.abort();
      URL.revokeObjectURL(address);
    };
  }, [jobId, name]);

  if (typeof source !== 'string')
    return <p className="screenshot missing">{source ? `No screenshot: ${source.message}` : 'Loading screenshot…'}</p>;
  return (
    <>
      <button type="button" className="screenshot" title="Enlarge" onClick={() => setEnlarged(true)}>
        <img src={source} alt={alt} />
        {children}
      </button>
      {enlarged && (
        <Dialog title={alt} wide onClose={() => setEnlarged(false)}>
          <div className="marked-picture">
            <img className="enlarged" src={source} alt={alt} />
            {children}
          </div>
        </Dialog>
      )}
    </>
  );
}
