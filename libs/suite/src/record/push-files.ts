// The files of a pushed folder that are no flows: the step book, sub-flows, scripts and settings.
import {
  amendmentsSchema,
  controlSettingsSchema,
  type Lessons,
  lessonsSchema,
  parseInput,
  parseJson,
} from '@maestrosmith/contracts';
import { FlowLibrary, memoryPath, memoryTree, relativeName } from '@maestrosmith/flow';
import { STEP_FOLDER, StepBook } from '@maestrosmith/steps';
import type { Repositories } from '@maestrosmith/store';
import { AMENDMENTS_FILE, asJson, SETTINGS_FILE, type Texts } from './pull.ts';
import { projectFiles } from './save-edit.ts';

/** For each of some files, the others that it calls, however indirectly. */
export function callsIn(texts: Texts): (file: string) => string[] {
  const library = new FlowLibrary(memoryTree(Object.fromEntries(texts)));
  return (file) => {
    const reached = new Set([memoryPath(file)]);
    for (const caller of reached)
      if (/\.ya?ml$/i.test(caller))
        for (const { target, exists } of library.load(caller).references) if (exists) reached.add(target);
    return [...reached].slice(1).map((target) => relativeName(memoryPath(''), target));
  };
}

/** In a transaction, stores those of `sent` that a flow calls and its project lacks, so that it can run there. */
export async function keepCalledFiles(
  tx: Repositories,
  projectId: string,
  { name, yaml }: { name: string; yaml: string },
  sent: Record<string, string>,
): Promise<void> {
  const texts = new Map([...Object.entries(sent), [name, yaml]]);
  const stored = await projectFiles(tx, projectId);
  const lacking = callsIn(texts)(name).filter((file) => stored(file) === undefined);
  if (lacking.length === 0) return;
  const added = Object.fromEntries(lacking.map((file) => [file, texts.get(file) ?? '']));
  await tx.projects.saveSuiteFiles(projectId, { ...(await tx.projects.suiteFiles(projectId)), ...added });
}

/** `changed` has no text for a file that was deleted. A step book that cannot be used refuses the whole push. */
export async function storeFiles(
  { projects }: Repositories,
  projectId: string,
  changed: Map<string, string | undefined>,
): Promise<void> {
  if (changed.size === 0) return;
  let book: Lessons = await projects.stepBook(projectId);
  const texts: Texts = new Map(Object.entries({ ...(await projects.suiteFiles(projectId)), ...book.files }));
  for (const [file, text] of changed) {
    if (file === AMENDMENTS_FILE) {
      const amendments =
        text === undefined ? undefined : parseInput(amendmentsSchema, parseJson(text, file), `${file} cannot be used`);
      book = { ...book, amendments };
    } else if (file === SETTINGS_FILE) {
      const given = parseInput(controlSettingsSchema.loose(), parseJson(text ?? '{}', file), `${file} cannot be used`);
      const { names, safeControls, neverTouch, ...others } = given;
      book = { ...book, names, safeControls, neverTouch };
      texts.set(file, asJson(others));
    } else if (text === undefined) texts.delete(file);
    else texts.set(file, text);
  }
  const steps = [...texts.keys()].filter((file) => file.startsWith(`${STEP_FOLDER}/`));
  const taught = new Set([...steps, ...steps.flatMap(callsIn(texts))]);
  const among = (isTaught: boolean): Record<string, string> =>
    Object.fromEntries([...texts].filter(([file]) => taught.has(file) === isTaught));
  const lessons = parseInput(lessonsSchema, { ...book, files: among(true) }, 'The step book cannot be used');
  StepBook.check(lessons);
  await projects.saveStepBook(projectId, lessons);
  await projects.saveSuiteFiles(projectId, among(false));
}
