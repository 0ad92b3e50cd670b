import { spawnSync } from 'node:child_process';
import { fileURLToPath } from 'node:url';
import { expect, it } from 'vitest';
import { scratchFolder } from '../src/scratch.ts';

const SCRIPT = fileURLToPath(new URL('../../../scripts/check-imports.mjs', import.meta.url));

function manifest(folder: string, listed: string[] = []) {
  const dependencies = Object.fromEntries(listed.map((name) => [`@maestrosmith/${name}`, '*']));
  const name = `@maestrosmith/${folder.split('/')[1]}`;
  return { [`${folder}/package.json`]: JSON.stringify({ name, dependencies }) };
}

function check(files: Record<string, string>) {
  const { status, stderr } = spawnSync(process.execPath, [SCRIPT, scratchFolder(files)], { encoding: 'utf8' });
  return { status, problems: stderr.split('\n').filter(Boolean) };
}

it('passes packages that keep to the rules', () => {
  const result = check({
    ...manifest('libs/steps'),
    ...manifest('libs/claude', ['steps']),
    ...manifest('services/api', ['steps', 'claude']),
    'libs/steps/src/deep/a.ts': `import 'zod'; import '../b.ts'; // import 'node:fs'\nrun({ process: 1 }).fetch();`,
    'libs/steps/test/a.test.ts': `import 'node:fs'; import '@maestrosmith/api'; import '../../../examples/a.ts';`,
    'libs/claude/src/a.ts': `import '@anthropic-ai/sdk'; import '@maestrosmith/steps/deep/a'; process.exit();`,
  });
  expect(result).toEqual({ status: 0, problems: [] });
});

it('names each import that breaks a rule, in whatever way it is written', () => {
  const { status, problems } = check({
    ...manifest('libs/edit'),
    ...manifest('libs/steps'),
    'libs/edit/src/a.ts': [
      `export * from '@maestrosmith/steps';`,
      `await import('../../steps/src/a.ts');`,
      `import type Anthropic from '@anthropic-ai/sdk';`,
      `type Tool = import('@anthropic-ai/sdk/resources').Tool;`,
    ].join('\n'),
    'libs/edit/test/a.test.ts': `import '../../edit-more/test/fixture.ts';`,
    'libs/steps/src/a.ts': `import 'node:fs';\nprocess.exit();\nglobalThis.fetch('/');`,
  });
  expect(status).toBe(1);
  expect(problems).toEqual([
    'libs/edit/src/a.ts:1: cannot import @maestrosmith/steps: libs/edit/package.json does not list it.',
    expect.stringMatching(/a.ts:2: .*leaves the package/),
    expect.stringMatching(/a.ts:3: .*only @maestrosmith\/claude may/),
    expect.stringMatching(/a.ts:4: .*only @maestrosmith\/claude may/),
    expect.stringMatching(/a.test.ts:1: .*leaves the package/),
    'libs/steps/src/a.ts:1: cannot import node:fs: the package is pure.',
    'libs/steps/src/a.ts:2: cannot use process: the package is pure.',
    'libs/steps/src/a.ts:3: cannot use fetch: the package is pure.',
  ]);
});

it('names each listed dependency that breaks a rule, and each cycle', () => {
  const { problems } = check({
    ...manifest('libs/a', ['b']),
    ...manifest('libs/b', ['c']),
    ...manifest('libs/c', ['a', 'api', 'gone', 'testing']),
    ...manifest('libs/testing', ['api']),
    ...manifest('libs/steps', ['a']),
    ...manifest('services/api'),
  });
  expect(problems).toEqual([
    'libs/c/package.json: cannot list @maestrosmith/api: libs do not depend on services.',
    'libs/c/package.json: cannot list @maestrosmith/gone: there is no such package.',
    'libs/c/package.json: cannot list @maestrosmith/testing: it is only for tests.',
    'libs/steps/package.json: cannot list @maestrosmith/a: a pure package depends only on pure ones.',
    'A cycle: @maestrosmith/a > @maestrosmith/b > @maestrosmith/c > @maestrosmith/a.',
  ]);
});
