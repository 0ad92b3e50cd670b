import { readFileSync } from 'node:fs';
import { findChromium } from '@maestrosmith/drivers';
import { copyEmbeddedTemplate } from '@maestrosmith/testing/databases';
import { scratchFolder } from '@maestrosmith/testing/scratch';
import { expect, it } from 'vitest';
import { serve } from './serve.ts';

it.skipIf(!findChromium(process.env))('runs the flows that it generated on the example page', async () => {
  const folder = scratchFolder();
  await copyEmbeddedTemplate(folder);
  const env = { PATH: '/usr/bin:/bin', MAESTROSMITH_CHROMIUM: findChromium(process.env) };
  const server = serve(['--example', '--once', '--data-dir', folder], env);
  expect([await server.exited, server.output.match(/^ {2}passed /gm)?.length], server.output).toEqual([0, 3]);
  expect(server.output).toContain(`Report: ${folder}/example/report.html`);
  expect(readFileSync(`${folder}/example/report.html`, 'utf8')).toContain('Send money');
});

it('stops at a wrong setting, which it names and does not quote', async () => {
  const server = serve(['--data-dir', scratchFolder()], { REDIS_URL: 'http://user:hunter2@cache' });
  expect([await server.exited, server.output]).toEqual([2, expect.stringContaining('REDIS_URL')]);
  expect(server.output).not.toContain('hunter2');
});
