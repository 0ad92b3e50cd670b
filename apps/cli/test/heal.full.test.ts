import { readFileSync, writeFileSync } from 'node:fs';
import { findChromium } from '@maestrosmith/drivers';
import { servePages } from '@maestrosmith/testing/pages';
import { scratchFolder } from '@maestrosmith/testing/scratch';
import { describe, expect, it } from 'vitest';
import { cli } from './cli.ts';

const env = { PATH: process.env.PATH ?? '' };
// As Windows saves it.
const FLOW =
  '\uFEFFappId: shop\r\n---\r\n- launchApp\r\n- extendedWaitUntil:\r\n    visible: { id: total_label }  # keep\r\n    timeout: 200\r\n';

describe.skipIf(!findChromium(env))('on a real page', () => {
  async function setUp(page: string) {
    const { url } = await servePages(page);
    const folder = scratchFolder({ 'flow.yaml': FLOW });
    const call = (command: string, ...flags: string[]) =>
      cli(folder, [command, '@/flow.yaml', '--url', url, '--out', '@/out', '--json', ...flags], env);
    return { folder, call, text: () => readFileSync(`${folder}/flow.yaml`, 'utf8') };
  }

  it('heal writes only what was approved, and keeps every other byte', async () => {
    const { folder, call, text } = await setUp('<p id=totalText>20</p>');
    const shown = await call('heal');
    expect([shown.status, shown.json, text()]).toMatchObject([
      1,
      { verdict: 'healed', applied: false, attempts: 1 },
      FLOW,
    ]);
    writeFileSync(`${folder}/flow.yaml`, FLOW.replace('200', '300'));
    expect((await call('heal', '--approve', shown.json.approval)).json.error.message).toContain('has changed since');
    writeFileSync(`${folder}/flow.yaml`, `${FLOW}# edited\r\n`);
    expect((await call('heal', '--approve', shown.json.approval)).json).toMatchObject({
      applied: true,
      merged: [expect.any(String)],
    });
    expect(text()).toBe(`${FLOW.replace('total_label', '"totalText"')}# edited\r\n`);
    expect((await call('diagnose')).json).toMatchObject({ cause: 'none', step: null });
  });

  it('heal takes a run or a folder, and approves each diff by itself with no further run', async () => {
    const { url } = await servePages('<p id=totalLabel>20</p><p id=cartTitle>Cart</p>');
    const flows = { 'a.yaml': FLOW, 'b.yaml': FLOW, 'c.yaml': FLOW.replace('total_label', 'cart_title') };
    const folder = scratchFolder(
      Object.fromEntries(Object.entries(flows).map(([name, text]) => [`flows/${name}`, text])),
    );
    const call = (...args: string[]) => cli(folder, [...args, '--url', url, '--out', '@/out'], env);
    const unchanged = () =>
      Object.entries(flows).flatMap(([name, text]) =>
        readFileSync(`${folder}/flows/${name}`, 'utf8') === text ? name : [],
      );
    writeFileSync(`${folder}/run.json`, (await call('run', '@/flows', '--json')).out);
    const { groups } = (await call('heal', '--run', '@/run.json', '--json')).json;
    expect([groups.length, unchanged()]).toEqual([2, ['a.yaml', 'b.yaml', 'c.yaml']]);

    const first = await call('heal', '--run', '@/run.json', '--approve', groups[0].approval);
    expect([first.status, first.err, unchanged()]).toEqual([1, '', ['c.yaml']]);
    expect(first.out).toMatch(/Cause 1 of 2, in 2 flows[^]*is applied[^]*Cause 2 of 2[^]*--approve/);
    expect([(await call('heal', '@/flows', '--yes')).status, unchanged()]).toEqual([0, []]);
  });

  it('diagnose names a bug with its screenshot and log, and heal reports it', async () => {
    const { folder, call, text } = await setUp('<h1>Something went wrong</h1><script>null.total</script>');
    const { status, json } = await call('diagnose');
    expect([status, json]).toMatchObject([1, { cause: 'app_bug', step: { line: 4 }, logs: [{ level: 'error' }] }]);
    expect(readFileSync(json.screenshot).subarray(1, 4).toString()).toBe('PNG');
    expect([(await call('heal', '--yes')).json.verdict, text()]).toEqual(['app_bug', FLOW]);
    expect(readFileSync(`${folder}/out/bug-report.md`, 'utf8')).toContain('Something went wrong');
  });
});
