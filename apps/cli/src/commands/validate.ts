import { statSync } from 'node:fs';
import path from 'node:path';
import { MaestroSmithError, parseInput } from '@maestrosmith/contracts';
import {
  applyEdits,
  type Checked,
  type CheckOptions,
  checkPaths,
  type LintSettings,
  lintSettingsSchema,
  type Platform,
  relativeName,
} from '@maestrosmith/flow';
import { diskTree, withFileErrors, readCatalog, settingsFinder, writeOutput } from '@maestrosmith/project';
import { toSarif } from '../findings/sarif.ts';
import { describeFindings, type FileFindings } from '../findings/text.ts';
import { GatewayClient, type RegistryOptions } from '../gateway/gateway-client.ts';
import { asLines, count, type Outcome, type Terminal, toJson } from '../terminal.ts';

export interface ValidateOptions extends RegistryOptions {
  strict?: boolean;
  fix?: boolean;
  format?: 'text' | 'json' | 'sarif';
  disable?: string[];
  env?: string[];
  platform?: Platform;
  settings?: string;
}

/** One fix can uncover the next, as a mended command name does the keys under it. */
const MAX_FIX_ROUNDS = 5;

function settingsFrom({ disable = [], env = [], platform, settings }: ValidateOptions): (file: string) => LintSettings {
  const off = Object.fromEntries(disable.flatMap((names) => names.split(',')).map((name) => [name, 'off']));
  const { rules } = parseInput(lintSettingsSchema, { rules: off }, '--disable is wrong');
  const variables = env.map((pair) => pair.replace(/=.*/s, ''));
  const projectOf = settingsFinder(settings);
  return (file) => {
    const project = projectOf(file);
    return {
      rules: { ...project.rules, ...rules },
      variables: [...(project.variables ?? []), ...variables],
      platform: platform ?? project.platform,
    };
  };
}

function checkAndFix(roots: string[], options: CheckOptions, rounds: number, fixed: Map<string, number>): Checked {
  const checked = checkPaths(diskTree(), roots, options);
  const fixable = checked.files.filter(({ fixes }) => rounds > 0 && fixes.length > 0);
  for (const { file, source, fixes } of fixable) {
    writeOutput(file, applyEdits(source, fixes));
    fixed.set(file, (fixed.get(file) ?? 0) + fixes.length);
  }
  return fixable.length > 0 ? checkAndFix(roots, options, rounds - 1, fixed) : checked;
}

function summaryOf(files: FileFindings[], fixes: number): string {
  const all = files.flatMap(({ diagnostics }) => diagnostics);
  const errors = all.filter(({ severity }) => severity === 'error').length;
  const fixable = all.filter((diagnostic) => diagnostic.fixable).length;
  return [
    `${count(files.length, 'file')}: ${count(errors, 'error')}, ${count(all.length - errors, 'warning')}.`,
    ...(fixes > 0 ? [`Fixed ${fixes}.`] : []),
    ...(fixable > 0 ? [`--fix corrects ${fixable}.`] : []),
  ].join(' ');
}

export async function validate(paths: string[], options: ValidateOptions, terminal: Terminal): Promise<Outcome> {
  for (const given of paths) withFileErrors('read', given, () => statSync(given));
  const gateway = GatewayClient.from(options, terminal);
  const catalog = gateway ? await gateway.catalog() : readCatalog(options.registry);
  const asGiven = new Map(paths.map((given) => [path.resolve(given), given]));
  const fixed = new Map<string, number>();
  const checkOptions = { catalog, settingsFor: settingsFrom(options) };
  const checked = checkAndFix([...asGiven.keys()], checkOptions, options.fix ? MAX_FIX_ROUNDS : 0, fixed);
  if (checked.files.length === 0)
    throw new MaestroSmithError('VALIDATION_ERROR', `${paths.join(', ')} holds no .yaml flows. Check the path.`);

  const shown = (file: string): string =>
    asGiven.get(file) ?? path.join(shown(path.dirname(file)), path.basename(file));
  const files = checked.files.map((result) => ({
    ...result,
    file: shown(result.file),
    fixed: fixed.get(result.file) ?? 0,
  }));
  const json = {
    results: files.map(({ file, valid, errors, warnings, diagnostics, fixed: fixes }) => ({
      file,
      valid,
      errors,
      warnings,
      diagnostics,
      fixed: fixes,
    })),
    workspaces: [...checked.plans].map(([folder, { ordered, rest }]) => ({
      folder: shown(folder),
      ordered: ordered.map(({ file }) => relativeName(folder, file)),
      rest: rest.map(({ file }) => relativeName(folder, file)),
    })),
  };
  const formats = {
    json: () => toJson(json),
    sarif: () => toJson(toSarif(files)),
    text: () =>
      asLines([
        ...files.flatMap(describeFindings),
        ...json.workspaces.map(
          ({ folder, ordered, rest }) =>
            `${folder}: its config selects ${count(ordered.length + rest.length, 'flow')}.`,
        ),
        summaryOf(
          files,
          [...fixed.values()].reduce((sum, fixes) => sum + fixes, 0),
        ),
      ]),
  };
  return {
    ok: files.every(({ valid, warnings }) => valid && !(options.strict && warnings.length > 0)),
    json,
    text: formats[options.format ?? 'text'](),
    notes:
      gateway && !catalog
        ? [`warning: the project "${gateway.projectId}" has no registry, so ids were not checked.`]
        : [],
  };
}
