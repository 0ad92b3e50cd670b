import { Worker } from 'node:worker_threads';
import { Deployment } from '@maestrosmith/testing/deployment';
import { afterAll, beforeAll, expect, it, vi } from 'vitest';
import { generation, ONE_STEP, PATIENTLY } from './api-kit.ts';

const projectId = 'heavy';
const HEADER = 'appId: a.b\n---\n';
// Comments make a flow heavy by its size, and keep the test quick.
const LONG = `${HEADER}- tapOn:\n    id: open_settings\n${`# ${'long '.repeat(20)}\n`.repeat(250)}- back\n`;
const registry = (first: string) => ({
  appId: 'com.example.bank',
  version: first,
  widgets: Array.from({ length: 600 }, (_, at) => ({ eventName: at ? `w${at}` : first, file: 'a.dart', line: at + 1 })),
});

let system: Deployment;
beforeAll(async () => void (system = await Deployment.start('embedded')));
afterAll(() => system?.close());

it('hands heavy work to a thread, where all services share a process', async () => {
  const sent = vi.spyOn(Worker.prototype, 'postMessage');
  const inThread = () => sent.mock.calls.map(([order]) => order?.name);
  async function call(task: string, route: string, body?: object) {
    sent.mockClear();
    const answer = await system.call(route.replace(' ', ' /api/maestro/'), body);
    expect(answer.status, answer.text).toBeLessThan(300);
    await expect.poll(inThread, PATIENTLY).toContain(task);
    return answer.body.data;
  }
  try {
    const files = { 'sub.yaml': `${LONG}- nonsense\n` };
    const checked = await call('validate', 'POST validate', { yaml: `${HEADER}- runFlow: sub.yaml\n`, files });
    expect(checked.valid).toBe(false);

    await call('decodeText', 'POST validate', { yaml: `${HEADER}- back\n`, files: { 'unused.txt': 'x'.repeat(3e6) } });

    await call('uploadRegistry', `PUT registry?projectId=${projectId}`, registry('open_settings'));
    const first = (await system.call('POST /api/maestro/flows', { projectId, name: 'a.yaml', code: LONG })).body.data;
    await call('saveEdit', `POST flows/${first.id}/versions`, { code: `${LONG}- scroll\n` });
    const merged = await call('saveEdit', `POST flows/${first.id}/versions`, { code: `name: A\n${LONG}` });
    expect(merged).toMatchObject({ merged: true, version: 3, code: `name: A\n${LONG}- scroll\n` });
    const clash = await system.call(`POST /api/maestro/flows/${first.id}/versions`, { code: `name: B\n${LONG}` });
    expect(clash.body.error).toMatchObject({ code: 'CONFLICT', details: { version: 3 } });
    await call('accounts', `GET flows?projectId=${projectId}`);
    await call('variablesOf', 'POST flows/variables', { projectId, scriptIds: [merged.id] });

    const pulled = await call('pull', `GET suite?projectId=${projectId}`);
    const pushed = await call('push', 'POST suite', { projectId, files: { ...pulled.files, 'b.yaml': LONG } });
    expect(pushed.changes).toMatchObject([{ file: 'b.yaml', status: 'added' }]);

    await call('uploadRegistry', `PUT registry?projectId=${projectId}`, registry('openSettings'));
    await call('diff', `GET registry/diff?projectId=${projectId}&from=previous`);
    await call('coverage', `GET coverage?projectId=${projectId}`);
    expect((await call('impact', `GET impact?projectId=${projectId}`)).affected).toHaveLength(2);
    expect((await call('applyImpact', 'POST impact/apply', { projectId })).stored).toHaveLength(2);

    const edit = { projectId, existingYaml: LONG, instruction: 'Add a screenshot after each tap' };
    expect((await call('edit', 'POST edit', edit)).yaml).toContain('takeScreenshot');
    expect(await call('draft', 'POST generate', generation(projectId, ONE_STEP))).toHaveProperty('scriptId');
    const cases = [{ ...ONE_STEP, title: 'Another' }];
    const { jobId } = await call('draftInBatch', 'POST batches', { projectId, appId: 'a.b', cases });
    const progress = async () => (await system.call(`GET /api/jobs/${jobId}`)).body.data.progress;
    await expect.poll(progress, PATIENTLY).toMatchObject({ succeeded: 1 });

    sent.mockClear();
    const run = { projectId, yaml: files['sub.yaml'], target: { device: 'none' } };
    expect((await system.call('POST /api/maestro/runs', run)).body.error.message).toContain('Nothing was run');
    expect(inThread()).toContain('flowsOf');
  } finally {
    sent.mockRestore();
  }
});
