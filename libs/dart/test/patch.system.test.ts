import { spawnSync } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import path from 'node:path';
import { dartSdk } from '@maestrosmith/testing/devtools';
import fc from 'fast-check';
import { expect, it } from 'vitest';
import { appOf } from './app.ts';
import { patchApp } from './patching.ts';
import { FLUTTER, randomApp } from './random-app.ts';

const sdk = dartSdk();

it.skipIf(!sdk)("leaves random apps as Dart's analyser accepts them", async () => {
  const packages = [
    { name: 'flutter', rootUri: '../.flutter/' },
    { name: 'shop', rootUri: '../', packageUri: 'lib/' },
  ];
  const root = appOf({
    '.flutter/material.dart': FLUTTER,
    '.dart_tool/package_config.json': JSON.stringify({ configVersion: 2, packages }),
    'analysis_options.yaml': 'analyzer:\n  errors:\n    dead_code: ignore\n',
  });
  for (const [at, source] of fc.sample(randomApp, { seed: 2, numRuns: 60 }).entries()) {
    const { read } = await patchApp(appOf(source));
    expect(read()).not.toBe(source);
    writeFileSync(path.join(root, `app${at}.dart`), read());
  }
  const { stdout, status } = spawnSync(path.join(sdk!, 'bin', 'dart'), ['analyze', '--format=machine'], {
    cwd: root,
    encoding: 'utf8',
  });
  expect({ stdout, status }).toEqual({ stdout: '', status: 0 });
});
