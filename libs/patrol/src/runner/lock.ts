import path from 'node:path';
import { type LockWait, withFileLock } from '@maestrosmith/project';

/** Patrol writes `test_bundle.dart` into the project, so its runs take turns, across processes too. */
export function withProjectLock<Result>(project: string, wait: LockWait, work: () => Promise<Result>): Promise<Result> {
  return withFileLock(path.join(project, '.dart_tool', 'maestrosmith-patrol.lock'), wait, work);
}
