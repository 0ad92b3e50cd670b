import { existsSync } from 'node:fs';
import path from 'node:path';
import { controlSettingsSchema, decodeText, parseInput, parseJson } from '@maestrosmith/contracts';
import { lintSettingsSchema } from '@maestrosmith/flow';
import { z } from 'zod';
import { readInput } from './files.ts';

/** JSON, because Maestro would take a YAML file in a workspace for a flow. */
const FILE_NAME = 'maestrosmith.json';
const MAX_BYTES = 1024 * 1024;

/** Where a heal may write, besides a flow's workspace. Relative to the settings file. */
const folders = z.array(z.string().min(1)).optional();
const projectSettingsSchema = lintSettingsSchema
  .extend({ ...controlSettingsSchema.shape, testFolders: folders, skillFolders: folders })
  .strict();
export type ProjectSettings = z.infer<typeof projectSettingsSchema>;

function read(file: string): ProjectSettings {
  const json = parseJson(decodeText(readInput(file, MAX_BYTES)), file);
  const settings = parseInput(projectSettingsSchema, json, `${file} has a wrong setting`);
  const placed = (names: string[] = []): string[] => names.map((name) => path.resolve(path.dirname(file), name));
  return { ...settings, testFolders: placed(settings.testFolders), skillFolders: placed(settings.skillFolders) };
}

/** Gives the settings for a file: those of `chosen`, or else of the nearest settings file above it. */
export function settingsFinder(chosen?: string): (file: string) => ProjectSettings {
  const fixed = chosen === undefined ? undefined : read(chosen);
  const byFolder = new Map<string, ProjectSettings>();
  const above = (child: string): ProjectSettings => {
    const folder = path.dirname(child);
    if (folder === child) return {};
    const file = path.join(folder, FILE_NAME);
    const settings = byFolder.get(folder) ?? (existsSync(file) ? read(file) : above(folder));
    byFolder.set(folder, settings);
    return settings;
  };
  return (file) => fixed ?? above(file);
}
