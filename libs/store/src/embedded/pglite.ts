// PGlite as it comes never syncs to disk, and carries on after PostgreSQL has crashed.
import { PGlite, type PGliteOptions } from '@electric-sql/pglite';
import { NodeFS } from '@electric-sql/pglite/nodefs';
import { syncOpened } from './sync.ts';

type Init = Parameters<NodeFS['init']>;
type Module = PGlite['Module'];

interface Stream {
  nfd: number;
}

interface HostFiles {
  stream_ops: { fsync?(stream: Stream): number };
  tryFSOperation(operation: () => void): void;
}

/** Emscripten passes fsync on to a file system that has one, and drops fdatasync. */
const START: PGliteOptions['startParams'] = [
  ...PGlite.defaultStartParams.filter((parameter) => parameter !== '-F'),
  '-c',
  'wal_sync_method=fsync',
];

function passOnSyncs(module: Module): void {
  const files = module.NODEFS as unknown as HostFiles;
  files.stream_ops.fsync = ({ nfd }) => {
    files.tryFSOperation(() => syncOpened(nfd));
    return 0;
  };
}

/** PGlite catches an abort, restores the stack, and goes on to the request's next message. This ends the request. */
function stopAtAbort(module: Module): void {
  Object.assign(module, {
    onAbort() {
      module.stackRestore = () => {
        throw new Error('PostgreSQL aborted');
      };
    },
  });
}

class DurableFS extends NodeFS {
  override init(pg: Init[0], options: Init[1]): ReturnType<NodeFS['init']> {
    return super.init(pg, { ...options, preRun: [...(options.preRun ?? []), passOnSyncs, stopAtAbort] });
  }
}

/** A commit is on the disk before it is acknowledged, and a crash is thrown. */
export function startPglite(folder: string): Promise<PGlite> {
  return PGlite.create({ fs: new DurableFS(folder), startParams: START });
}
