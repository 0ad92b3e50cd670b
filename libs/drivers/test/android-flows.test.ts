import { readFileSync } from 'node:fs';
import path from 'node:path';
import { memoryTree } from '@maestrosmith/flow';
import { StandInAdb } from '@maestrosmith/testing/adb';
import { APP_ID } from '@maestrosmith/testing/phone-app';
import { sharedData } from '@maestrosmith/testing/shared-data';
import { beforeEach, describe, expect, it, onTestFinished, vi } from 'vitest';
import * as agentDevice from '../src/agent-device/devices.ts';
import { Runner } from '../src/index.ts';

// Where agent-device is installed, listing its devices would start its daemon.
beforeEach(() => {
  const spy = vi.spyOn(agentDevice, 'agentDevices').mockResolvedValue([]);
  return () => spy.mockRestore();
});

const dumps = sharedData('android-dumps');

async function run(adb: StandInAdb, body: string) {
  const runner = new Runner({ env: adb.env, allowed: { origins: [], loopback: false } });
  onTestFinished(() => runner.close());
  const tree = memoryTree({ 'flow.yaml': `appId: ${APP_ID}\n---\n${body}` });
  const control = { signal: new AbortController().signal, emit() {}, async saveArtifact() {} };
  const report = await runner.run({ tree, paths: ['/flow.yaml'], root: '/' }, control);
  return { ...report.flows[0]!, device: report.device, events: report.events };
}

it('runs a whole flow on the only device', async () => {
  const adb = await StandInAdb.start();
  const report = await run(
    adb,
    `
- launchApp: { clearState: true, permissions: { camera: allow } }
- tapOn: Add
- assertVisible: "Taps: 1"
- tapOn: { id: name }
- inputText: "O'Neil & sons!"
- eraseText: 1
- hideKeyboard
- tapOn: Agree
- assertVisible: { id: agree, checked: true }
- scrollUntilVisible: { element: Row 18 }
- tapOn: Next
- assertVisible: Details
- takeScreenshot: details
- back
- assertNotVisible: Details`,
  );
  expect([report.error, report.device, report.artifacts.length]).toEqual([undefined, adb.serial, 1]);
  expect(adb.device.app).toMatchObject({ taps: 1, name: "O'Neil & sons", agreed: true, page: 'home' });
  expect([...adb.device.permissions.values()]).toEqual([true, false, false]);
});

it('fails a flow as a crash when the app dies, with its log', async () => {
  const adb = await StandInAdb.start();
  adb.device.intercept = ([name]) => void (name === 'input' && adb.device.crash('java.lang.Error: boom'));
  const { failure } = await run(adb, '- launchApp\n- tapOn: Next\n- assertVisible: Details');
  expect(failure).toMatchObject({ kind: 'app_crashed', screenshot: expect.any(String) });
  expect(failure?.logs.at(-1)?.text).toContain('boom');
});

describe.skipIf(!dumps)('selectors on real dumps', () => {
  it.each([
    ['bottom-tabs', 'Terminal Tab 2 of 3', 'content-desc="Terminal&#10;Tab 2 of 3"', 'Terminal'],
    ['chinese-hint-attribute', '打开任意.*', 'content-desc="打开任意 .md 文件&#10;即开即看"', '打开'],
    ['field-with-text', 'test prom', 'text="Test prom"', 'Test'],
    ['file-tree', "'\\.idea'", 'content-desc=".idea"', 'idea'],
    ['list-merged-labels', "'GPU Gradient \\(Diag\\).*'", 'content-desc="GPU Gradient (Diag) fractal', 'Mandelbrot'],
    ['permission-dialog', '{ id: permission_deny_button }', 'text="Don’t allow"', `"Don't allow"`],
    ['sheet-empty-field', "'(?-i)Save Preset'", 'content-desc="Save Preset"', "'(?-i)save preset'"],
    ['sheet-sliders', "{ text: '\\d+%', below: Bailout }", 'content-desc="33%"', "'38'"],
  ])('in %s, taps %s', async (name, selector, attribute, absent) => {
    const adb = await StandInAdb.start();
    const xml = readFileSync(path.join(dumps!, `${name}.xml`), 'utf8');
    Object.assign(adb.device, { dump: xml, size: { width: 1080, height: 2400 } });
    const { error } = await run(adb, `- assertNotVisible: ${absent}\n- tapOn: ${selector}`);
    expect(error).toBeUndefined();
    const edges = /bounds="\[(\d+),(\d+)\]\[(\d+),(\d+)\]"/.exec(xml.slice(xml.indexOf(attribute)))!.map(Number);
    const [, , x, y] = adb.device.commands.find((words) => words[1] === 'tap')!.map(Number);
    expect(Math.abs(x! - (edges[1]! + edges[3]!) / 2) + Math.abs(y! - (edges[2]! + edges[4]!) / 2)).toBeLessThanOrEqual(
      1,
    );
  });
});
