import { spawnSync } from 'node:child_process';
import { mkdirSync, readdirSync, utimesSync } from 'node:fs';
import { hostname } from 'node:os';
import { scratchFolder } from '@maestrosmith/testing/scratch';
import { expect, it } from 'vitest';
import { withFileLock } from '../src/index.ts';

const dead = spawnSync(process.execPath, ['-v']).pid;

it.each([
  ['a process that died', `${dead} on ${hostname()}`, 5, true],
  ['a process that is suspended', `${process.ppid} on ${hostname()}`, 20, false],
  ['a process from before the machine started', `${process.ppid} on ${hostname()}`, 1e9, true],
  ['another machine that keeps it fresh', `${dead} on elsewhere`, 5, false],
  ['another machine that has fallen silent', `${dead} on elsewhere`, 60, true],
])('judges the lock of %s', async (_whose, holder, silentSeconds, isVoid) => {
  const folder = scratchFolder({ lock: holder });
  const touched = Date.now() / 1000 - silentSeconds;
  mkdirSync(`${folder}/lock.d`);
  utimesSync(`${folder}/lock.d`, touched, touched);
  const waiting = new AbortController();
  const wait = { signal: waiting.signal, onWait: () => waiting.abort() };
  expect(await withFileLock(`${folder}/lock`, wait, () => true).catch(() => false)).toBe(isVoid);
  expect(readdirSync(folder)).toEqual(isVoid ? [] : ['lock', 'lock.d']);
});
