import { existsSync, realpathSync } from 'node:fs';
import path from 'node:path';
import { MaestroSmithError, readSettings } from '@maestrosmith/contracts';
import { flutterProjectOf, Patrol, type PatrolRequest } from '@maestrosmith/patrol/runner';
import type { Target } from '../runs/target.ts';
import type { Terminal } from '../terminal.ts';

/** A project may set its own suffix, and no flow is a Dart file. */
export function isPatrolTest(file: string): boolean {
  return file.endsWith('.dart');
}

export function patrolIn(project: string, { env }: Terminal): Patrol {
  return new Patrol({ env, allowed: 'any' }, existsSync(project) ? realpathSync(project) : project);
}

/** The project around the file. A bare name, such as `login_test.dart`, is looked up in FLUTTER_PROJECT. */
export function locate(file: string, terminal: Terminal): { patrol: Patrol; test: string } {
  const folder = existsSync(file) ? realpathSync(path.dirname(file)) : undefined;
  const around = folder && flutterProjectOf(folder);
  const project = around ?? readSettings(terminal.env).FLUTTER_PROJECT ?? flutterProjectOf(process.cwd());
  if (project === undefined) {
    const why = folder ? `There is no pubspec.yaml above ${file}` : `Cannot read ${file}: it does not exist`;
    throw new MaestroSmithError('VALIDATION_ERROR', `${why}. Check the path, or set FLUTTER_PROJECT.`);
  }
  const patrol = patrolIn(project, terminal);
  const name = folder && around ? path.relative(around, path.join(folder, path.basename(file))) : file;
  return { patrol, test: patrol.find(name.split(path.sep).join('/')).file };
}

export function requestFor(test: string, { url, device, env, secrets, headed }: Target): PatrolRequest {
  if (url === undefined) return { test, device, env, secrets, headed };
  const message = 'Patrol builds and starts the app itself, so --url does not apply. For a browser, use --device web.';
  throw new MaestroSmithError('VALIDATION_ERROR', message);
}
