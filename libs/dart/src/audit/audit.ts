import path from 'node:path';
import { openApp, readingWarnings } from '../app.ts';
import type { DartFile } from '../source/declarations.ts';
import { listWidgets } from '../widgets/listing.ts';
import { findTags } from '../widgets/tags.ts';
import { untaggedControls } from './controls.ts';
import type { AuditFinding } from './finding.ts';
import { duplicates, keysOnly, swallowed } from './identifiers.ts';
import { droppingWrappers } from './wrappers.ts';

export interface Audit {
  /** Buttons, fields and the like, and how many of them Maestro can find by id. */
  controls: { total: number; withIdentifier: number };
  findings: AuditFinding[];
  warnings: string[];
}

/** Says how testable a Flutter app is. It parses every file, and writes nothing. */
export async function auditApp(root: string): Promise<Audit> {
  const app = await openApp(root);
  const { tracer, project } = app;
  const { program } = tracer;
  const listed = listWidgets(tracer, findTags(tracer).tags);
  const declarations = program.files.flatMap(({ topLevel, types }) => [
    ...topLevel,
    ...types.flatMap((type) => type.members()),
  ]);
  const calls = declarations.flatMap((declaration) => program.parse(declaration).calls);
  const pathOf = ({ absolute }: DartFile): string => path.relative(project.folder, absolute).replaceAll(path.sep, '/');

  const { findings: untagged, tagged } = untaggedControls(tracer, calls, listed);
  const hidden = listed.filter(({ widget }) => widget.reachesSemantics === false).length;
  const findings = [
    ...droppingWrappers(program, listed, pathOf),
    ...swallowed(tracer, listed),
    ...duplicates(listed),
    ...keysOnly(tracer, calls, listed),
    ...untagged,
  ];
  return {
    controls: { total: tagged + hidden + untagged.length, withIdentifier: tagged },
    findings,
    warnings: readingWarnings(app),
  };
}
