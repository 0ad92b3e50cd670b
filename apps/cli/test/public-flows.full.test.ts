import { cpSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { applyEdits, checkPaths, configJsonSchema, flowJsonSchema, relativeName } from '@maestrosmith/flow';
import { diskTree } from '@maestrosmith/project';
import { scratchFolder } from '@maestrosmith/testing/scratch';
import { sharedData } from '@maestrosmith/testing/shared-data';
import { Ajv } from 'ajv';
import { describe, expect, it } from 'vitest';
import { parseAllDocuments } from 'yaml';

const conformance = sharedData('maestro-conformance');
const realFlows = sharedData('real-flows');

/** Our rule for each of Maestro's error titles. */
const KINDS: [RegExp, string][] = [
  [/^Invalid Command: /, 'unknown-command'],
  [/^Invalid Command/, 'invalid-command'],
  [/^Config Field Required/, 'missing-key'],
  [/^Config Section Required/, 'missing-header'],
  [/^Commands Section Required/, 'missing-commands'],
  [/^Unknown Property/, 'unknown-key'],
  [/^Invalid File Path|^Media File Not Found/, 'missing-file'],
  [/^Incorrect Format/, 'wrong-type'],
  [/^Missing Command Options|^Incorrect Command Format/, 'missing-options'],
  [/^Parsing Failed/, 'invalid-value'],
];

function rows(wanted: string) {
  return readFileSync(path.join(conformance!, 'verdicts.tsv'), 'utf8')
    .split('\n')
    .map((line) => line.split('\t'))
    .filter(([, verdict]) => verdict === wanted)
    .map(([name, , reason, , , needsFiles, note]) => ({
      name: name!,
      file: path.join(conformance!, name!),
      reason: reason!,
      needsFiles,
      note: note!,
    }));
}

function errorsOf(file: string) {
  const { diagnostics } = checkPaths(diskTree(), [file]).files[0]!;
  return diagnostics.filter(({ severity }) => severity === 'error');
}

/** The upstream workspaces, with an empty file for each script or picture that the set leaves out. */
function restoredWorkspaces() {
  const root = scratchFolder();
  for (const part of ['valid', 'invalid', 'config']) cpSync(path.join(conformance!, part), root, { recursive: true });
  for (const { name } of rows('valid').filter(({ needsFiles }) => needsFiles === 'yes')) {
    const file = path.join(root, name.replace('valid/', ''));
    for (const { spec, value } of checkPaths(diskTree(), [file]).files[0]!.flow!.strings) {
      const target = path.join(file, '..', value);
      if (!/^(script|media)File$/.test(spec.means ?? '') || !target.startsWith(root)) continue;
      mkdirSync(path.dirname(target), { recursive: true });
      writeFileSync(target, '', { flag: 'a' });
    }
  }
  return root;
}

describe.skipIf(!conformance)("Maestro's own test files", () => {
  it('are accepted where Maestro accepts them, apart from absent scripts and media', () => {
    const accepted = [...rows('valid'), ...rows('config')];
    const refused = accepted.filter(({ file }) => errorsOf(file).length > 0);
    expect(accepted).toHaveLength(434);
    expect(refused).toEqual(accepted.filter(({ needsFiles }) => needsFiles === 'yes'));
    const root = restoredWorkspaces();
    expect(refused.flatMap(({ name }) => errorsOf(path.join(root, name.replace('valid/', ''))))).toEqual([]);
  });

  it("are refused for Maestro's reason", () => {
    expect(rows('invalid')).toHaveLength(27);
    for (const { file, reason, note } of rows('invalid')) {
      const rule = note.includes('included file') ? 'broken-subflow' : KINDS.find(([title]) => title.test(reason))![1];
      expect(
        errorsOf(file).map((error) => error.rule),
        file,
      ).toContain(rule);
    }
  });

  it('are planned as Maestro plans them', () => {
    const root = restoredWorkspaces();
    const planned = rows('config').filter(({ note }) => note.startsWith('plan'));
    expect(planned).toHaveLength(22);
    for (const { name, note } of planned) {
      const folder = path.join(root, name.replace('config/', ''), '..');
      const { plans, files } = checkPaths(diskTree(), [folder]);
      const { ordered, rest } = plans.get(folder)!;
      const list = (flows: { file: string }[]) => flows.map(({ file }) => relativeName(folder, file)).join(', ');
      const flows =
        rest.length > 50
          ? `${rest.length} flows`
          : `${ordered.length > 0 ? `in order [${list(ordered)}] then ` : ''}{${list(rest)}}`;
      const ours = files.every(({ valid }) => valid) ? `plan without flags: ${flows}` : 'plan is refused';
      expect(ours, name).toBe(note.replace(/(?<=refused):.*/, ''));
    }
  });

  it('fit the JSON Schema, unless their shape is wrong', () => {
    const ajv = new Ajv({ allowUnionTypes: true });
    const fits = (schema: object) => {
      const accepts = ajv.compile(schema);
      return ({ file }: { file: string }) =>
        [...parseAllDocuments(readFileSync(file, 'utf8'), { uniqueKeys: false })].every((document) =>
          accepts(document.toJS()),
        );
    };
    const [isFlow, isConfig] = [fits(flowJsonSchema()), fits(configJsonSchema())];
    expect([...rows('valid').filter((row) => !isFlow(row)), ...rows('config').filter((row) => !isConfig(row))]).toEqual(
      [],
    );
    expect(
      rows('invalid')
        .filter(isFlow)
        .filter(({ reason, note }) => !/Section|File/.test(reason) && !note.includes('included')),
    ).toEqual([]);
  });
});

describe.skipIf(!realFlows)('flows of public apps', () => {
  it('have no error but absent files, and are written back byte for byte', () => {
    const { files } = checkPaths(diskTree(), [realFlows!], {
      settingsFor: () => ({ rules: { 'missing-file': 'off' } }),
    });
    expect(files).toHaveLength(
      readdirSync(realFlows!, { recursive: true }).filter((name) => /\.ya?ml$/.test(`${name}`)).length,
    );
    expect(files.flatMap(({ errors }) => errors)).toEqual([]);
    for (const { file, source, fixes } of files)
      expect(Buffer.from(applyEdits(source, fixes)).equals(readFileSync(file)), file).toBe(true);
  });
});
