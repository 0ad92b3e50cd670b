import path from 'node:path';
import { MaestroSmithError, readSettings } from '@maestrosmith/contracts';
import { FlowLibrary, flowName, relativeName } from '@maestrosmith/flow';
import { flutterProjectOf } from '@maestrosmith/patrol/runner';
import { diskTree, flowsAt } from '@maestrosmith/project';
import { patrolIn } from '../patrol/project.ts';
import { asLines, count, type Outcome, type Terminal } from '../terminal.ts';

interface ListedTest {
  name: string;
  kind: 'maestro' | 'patrol';
  tags: string[];
  /** What `run` takes. */
  file: string;
  titles?: string[];
}

function patrolTests(folder: string, named: boolean, terminal: Terminal): ListedTest[] {
  const around = flutterProjectOf(folder);
  const configured = readSettings(terminal.env).FLUTTER_PROJECT;
  const project = named ? (around ?? configured) : (configured ?? around);
  if (project === undefined) return [];
  const patrol = patrolIn(project, terminal);
  // A folder inside the project narrows the list.
  const part =
    named && around !== undefined ? path.join(patrol.project, path.relative(around, folder)) : patrol.project;
  return patrol.tests().flatMap(({ name, tags, titles, file }) => {
    const absolute = path.join(patrol.project, file);
    if (named && relativeName(part, absolute).startsWith('../')) return [];
    return { name, kind: 'patrol' as const, tags, file: relativeName(process.cwd(), absolute), titles };
  });
}

export function tests(given: string | undefined, terminal: Terminal): Outcome {
  const [tree, folder] = [diskTree(), path.resolve(given ?? '.')];
  if (tree.kindOf(folder) !== 'folder')
    throw new MaestroSmithError('VALIDATION_ERROR', `${given} is not a folder. Check the path.`);
  const notes: string[] = [];
  const flows = flowsAt(new FlowLibrary(tree), folder, notes).map((flow): ListedTest => ({
    name: flowName(flow),
    kind: 'maestro',
    tags: flow.flow.header?.texts('tags') ?? [],
    file: relativeName(process.cwd(), flow.file),
  }));
  const all = [...flows, ...patrolTests(folder, given !== undefined, terminal)];
  const width = Math.max(0, ...all.map(({ name }) => name.length));
  const lines = all.map(({ kind, name, file, tags }) =>
    [kind.padEnd(7), name.padEnd(width), file, ...(tags.length > 0 ? [`[${tags.join(', ')}]`] : [])].join('  '),
  );
  return { ok: true, json: { tests: all }, text: asLines([...lines, `${count(all.length, 'test')}.`]), notes };
}
