import { mkdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { keepGreenRecord, readGreenRecord } from '@maestrosmith/project';
import { button, FakeDevice } from '@maestrosmith/testing/fake-device';
import { scratchFolder } from '@maestrosmith/testing/scratch';
import { expect, it } from 'vitest';

function runOn(name: string) {
  const device = new FakeDevice();
  device.draw = () => [button(name)];
  return device.run('- tapOn: Tea.*');
}

function workspace() {
  const folder = scratchFolder({ 'tea.yaml': '', 'other.txt': 'mine' });
  const records = `${folder}/.maestrosmith-green`;
  return { folder, flow: `${folder}/tea.yaml`, records, file: `${records}/tea.yaml.android.json` };
}

it('is written by a run that passes with news, and by no other', async () => {
  const { flow } = workspace();
  const nameAfter = async (name: string) => {
    await keepGreenRecord(flow, await runOn(name));
    return readGreenRecord(flow, 'android')?.commands[0]?.target?.names[0];
  };
  expect(await nameAfter('Tea 1')).toBe('Tea 1');
  expect(await nameAfter('Tea 2')).toBe('Tea 1');
  expect(await nameAfter('Coffee')).toBe('Tea 1');
  expect(await nameAfter('Tea for two')).toBe('Tea for two');
  expect(readGreenRecord(flow, 'web')).toBeUndefined();
});

it('says why it could not be written, and follows no link', async () => {
  const blocked = workspace();
  writeFileSync(blocked.records, '');
  expect(await keepGreenRecord(blocked.flow, await runOn('Tea'))).toContain('was not kept');

  const { folder, flow, records, file } = workspace();
  mkdirSync(records);
  symlinkSync(`${folder}/other.txt`, file);
  expect(await keepGreenRecord(flow, await runOn('Tea'))).toContain('is a link');
  expect(readFileSync(`${folder}/other.txt`, 'utf8')).toBe('mine');
});
