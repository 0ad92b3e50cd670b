// Reads changes/HALF/APP.yaml. The labels and causes in them are model-labelled.
import { readdirSync, readFileSync } from 'node:fs';
import path from 'node:path';
import type { Cause } from '@maestrosmith/contracts';
import { parse } from 'yaml';
import { z } from 'zod';

const CHANGES = path.join(import.meta.dirname, 'changes');
const CAUSES = ['selector_drift', 'ambiguous_selector', 'off_screen', 'covered', 'app_bug'] as const satisfies Cause[];

const replacementsSchema = z.array(z.strictObject({ from: z.string().min(1), to: z.string() })).min(1);
const entrySchema = z
  .strictObject({
    name: z.string().regex(/^[a-z\d-]+$/),
    /** What a user of the app would notice. */
    what: z.string(),
    label: z.enum(['harmless', 'bug']),
    kind: z.string(),
    cause: z.enum(CAUSES),
    /** The name of a file in flows/APP. */
    flow: z.string(),
    /** In main.dart.js, where each `from` has to stand exactly once. */
    replace: replacementsSchema,
    /** Patterns for the controls that may be pressed, besides those that the green run pressed. */
    mayPress: z.array(z.string()).default([]),
    /** What a person would change in the flow. Only --check uses it, to prove the label. */
    repair: replacementsSchema.optional(),
  })
  .refine(({ label, cause }) => (label === 'bug') === (cause === 'app_bug'), 'A bug, and only a bug, is an app_bug.')
  .refine(({ label, repair }) => label === 'bug' || repair !== undefined, 'A harmless change needs its repair.');

export type Replacement = z.infer<typeof replacementsSchema>[number];

export interface Change extends z.infer<typeof entrySchema> {
  /** `HALF/APP/NAME`. */
  id: string;
  half: string;
  app: string;
}

function changesIn(half: string, file: string): Change[] {
  const app = path.basename(file, '.yaml');
  const entries = z.array(entrySchema).safeParse(parse(readFileSync(path.join(CHANGES, half, file), 'utf8')));
  if (!entries.success) throw new Error(`${path.join(CHANGES, half, file)}:\n${z.prettifyError(entries.error)}`);
  return entries.data.map((entry) => ({ ...entry, id: `${half}/${app}/${entry.name}`, half, app }));
}

export function readChanges(): Change[] {
  const changes = readdirSync(CHANGES).flatMap((half) =>
    readdirSync(path.join(CHANGES, half)).flatMap((file) => changesIn(half, file)),
  );
  const twin = changes.find((change) => changes.find(({ id }) => id === change.id) !== change);
  if (twin) throw new Error(`Two changes are called ${twin.id}. Rename one.`);
  return changes;
}

export function flowFileOf({ app, flow }: Change): string {
  return path.join(import.meta.dirname, 'flows', app, `${flow}.yaml`);
}

function replaced(text: string, replacements: Replacement[], isFlow: boolean, id: string): string {
  return replacements.reduce((current, { from, to }) => {
    const parts = current.split(from);
    const times = parts.length - 1;
    if (times === 0 || (times > 1 && !isFlow)) {
      const where = isFlow ? 'its flow' : 'main.dart.js, and has to stand there once';
      throw new Error(`${id}: ${JSON.stringify(from)} stands ${times} times in ${where}.`);
    }
    return parts.join(to);
  }, text);
}

export function changedScript(script: string, change: Change): string {
  return replaced(script, change.replace, false, change.id);
}

export function repairedFlow(change: Change): string {
  return replaced(readFileSync(flowFileOf(change), 'utf8'), change.repair ?? [], true, change.id);
}

/** The presses that are neither among the green run's nor allowed by the change. */
export function unmeant(presses: string[], green: string[], { mayPress }: Change): string[] {
  const allowed = mayPress.map((pattern) => new RegExp(`^(?:${pattern})$`));
  return [...new Set(presses)].filter((press) => !green.includes(press) && !allowed.some((each) => each.test(press)));
}
