import { type DartFile, lineAt, readDartFile } from './source/declarations.ts';
import { Program } from './source/program.ts';
import { findProject, type Project, readIfPresent } from './source/project.ts';
import { Translations } from './source/translations.ts';
import { dartParser } from './syntax/parser.ts';
import { Tracer } from './trace/tracer.ts';

/** A Flutter app's source, ready for questions. */
export interface App {
  project: Project;
  tracer: Tracer;
}

export async function openApp(root: string, locale?: string): Promise<App> {
  const project = findProject(root);
  const files = project.sources.flatMap((found): DartFile[] => {
    const source = readIfPresent(found.absolute);
    if (source === undefined) project.warnings.push(`${found.name} cannot be read, and was skipped.`);
    return source === undefined ? [] : [readDartFile(found, source.replace(/\r(?!\n)/g, '\n'))];
  });
  return { project, tracer: new Tracer(new Program(files, await dartParser()), new Translations(project, locale)) };
}

/** What could not be read, once the questions have been asked. */
export function readingWarnings({ project, tracer }: App): string[] {
  const faults = [...tracer.program.faults].map(
    ([file, at]) =>
      `${file.name} does not parse at line ${lineAt(file, at)}, so some of its identifiers may be missing.`,
  );
  return [...project.warnings, ...faults.sort()];
}
