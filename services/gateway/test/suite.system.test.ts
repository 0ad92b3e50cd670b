import { SUITE_BASE_FILE } from '@maestrosmith/contracts';
import { parseLedger } from '@maestrosmith/suite';
import { Deployment, quickStores } from '@maestrosmith/testing/deployment';
import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { batchesOn, caseOf, casesOf } from './batch-kit.ts';

type Files = Record<string, string>;
const RULES = { engine: 'rules' };
const flowOf = (...commands: string[]) => `appId: a.b\n---\n${commands.map((command) => `- ${command}\n`).join('')}`;

describe("a project's suite", () => {
  let system: Deployment;
  const { get, run, results, upload } = batchesOn(() => system);
  const post = (route: string, body: object) => system.call(`POST /api/maestro/${route}`, body);
  const add = async (projectId: string, name: string, code: string) =>
    (await post('flows', { projectId, name, code })).body.data.id;
  const pull = async (projectId: string): Promise<Files> =>
    (await get(`/maestro/suite?projectId=${projectId}`)).data.files;
  async function listed(projectId: string, query = '') {
    const { data } = await get(`/maestro/flows?projectId=${projectId}${query}`);
    return Object.fromEntries(data.map((flow: { name: string }) => [flow.name, flow]));
  }
  async function push(projectId: string, files: Files, overwrite = false) {
    const { body } = await post('suite', { projectId, files, overwrite });
    expect(body.error).toBeUndefined();
    files[SUITE_BASE_FILE] = body.data.base;
    return body.data.changes.map(({ file, status }: Files) => `${file} ${status}`);
  }

  beforeAll(async () => void (system = await Deployment.start(quickStores())));
  afterAll(() => system.close());

  it('takes a removed flow out of runs, coverage and batches, until it is restored', async () => {
    await upload('gone');
    const [{ scriptId }] = await results((await run('gone', [caseOf(1)], RULES)).id);
    const covered = await get('/maestro/coverage?projectId=gone');
    expect((await system.call(`DELETE /api/maestro/flows/${scriptId}`)).status).toBe(200);
    expect(await get('/maestro/coverage?projectId=gone')).not.toEqual(covered);
    expect(
      (await post('flows/run', { projectId: 'gone', scriptIds: [scriptId], target: { url: system.url } })).status,
    ).toBe(409);
    expect((await post(`flows/${scriptId}/versions`, { code: flowOf('back') })).status).toBe(409);
    const again = await run('gone', [caseOf(1)], { ...RULES, overwrite: true });
    expect(await results(again.id)).toMatchObject([{ status: 'kept', kept: { why: 'removed' } }]);
    expect(await listed('gone')).toEqual({});
    expect((await get('/maestro/scripts?projectId=gone&current=true')).total).toBe(0);
    expect(await listed('gone', '&removed=true')).toMatchObject({ 'case_1.yaml': { id: scriptId } });

    await add('gone', 'case_1.yaml', flowOf('back'));
    expect((await post(`flows/${scriptId}/restore`, {})).body.data.name).toBe('case_1_2.yaml');
    expect(await listed('gone')).toMatchObject({
      'case_1.yaml': { standing: 'edited' },
      'case_1_2.yaml': { standing: 'draft' },
    });
  });

  it('calls a script that is behind its case unproven, until it is edited to quote the case as it is', async () => {
    await upload('stale');
    const again = async (action: string) => (await results((await run('stale', [caseOf(1, action)], RULES)).id))[0];
    const { scriptId, yaml } = await again('Tap help');
    const save = async (id: string, code: string) => (await post(`flows/${id}/versions`, { code })).body.data.id;
    const id = await save(scriptId, `${yaml}- back\n`);
    await again('Press help');
    expect(await listed('stale')).toMatchObject({ 'case_1.yaml': { verdict: 'unproven' } });
    for (const route of ['flows', 'scripts'])
      expect((await get(`/maestro/${route}/${id}`)).data.verdict).toBe('unproven');
    expect((await pull('stale'))['SUMMARY.md']).toContain('Unproven: 1');
    await save(id, `${yaml.replace('Tap help', 'Press help')}- back\n`);
    expect(await listed('stale')).toMatchObject({ 'case_1.yaml': { verdict: 'draft', standing: 'edited' } });
    expect(await again('Press help')).toMatchObject({ status: 'cached', edited: true });
  });

  it('gives a flow back to its case after another has come under the same id and title', async () => {
    await upload('back');
    const options = { ...RULES, sources: ['a.csv'] };
    const [{ scriptId, yaml }] = await results((await run('back', [caseOf(1)], options)).id);
    await post(`flows/${scriptId}/versions`, { code: `${yaml}- back\n` });
    await run('back', [caseOf(1, 'Scroll down')], options);
    const both = [{ ...caseOf(1, 'Scroll down'), id: 'TC-2' }, caseOf(1)];
    expect(await results((await run('back', both, options)).id)).toMatchObject([
      { status: 'generated', edited: false },
      { status: 'cached', edited: true },
    ]);
  });

  it('renames a flow in its callers too, and to no name that is taken', async () => {
    const id = await add('names', 'login.yaml', flowOf('back'));
    await add('names', 'pay.yaml', flowOf('runFlow: ./login.yaml', 'tapOn: login.yaml'));
    expect((await post(`flows/${id}/rename`, { name: 'PAY.yaml' })).status).toBe(409);
    expect((await system.call(`DELETE /api/maestro/flows/${id}`)).body.error.message).toContain('pay.yaml calls it');
    expect((await post(`flows/${id}/rename`, { name: 'sign_in.yaml' })).body.data).toMatchObject({
      name: 'sign_in.yaml',
      version: 2,
    });
    expect((await pull('names'))['pay.yaml']).toBe(flowOf('runFlow: "sign_in.yaml"', 'tapOn: login.yaml'));
  });

  it('stores what changed in a folder, and nothing over what was saved since', async () => {
    await upload('git');
    await run('git', casesOf(6), RULES);
    const folder = await pull('git');
    expect(await push('git', folder)).toEqual([]);
    const flows = await listed('git');
    const save = (name: string, code: string) => post(`flows/${flows[name].id}/versions`, { code });
    await save('case_1.yaml', `${folder['case_1.yaml']}- back\n`);
    await save('case_2.yaml', `${folder['case_2.yaml']}- back\n`);
    await save('case_3.yaml', folder['case_3.yaml']!.replace('"help"', '"theirs"'));
    await save('case_4.yaml', `${folder['case_4.yaml']}- back\n`);
    folder['case_2.yaml'] = folder['case_2.yaml']!.replace('clearState: true', 'clearState: false');
    folder['case_3.yaml'] = folder['case_3.yaml']!.replace('"help"', '"ours"');
    folder['moved.yaml'] = folder['case_6.yaml']!;
    for (const number of [4, 5, 6]) delete folder[`case_${number}.yaml`];
    folder['new.yaml'] = flowOf('runFlow: subflows/open.yaml');
    folder['subflows/open.yaml'] = flowOf('inputText: ${WHO}');
    folder['steps/leave.yaml'] = 'appId: a.b\nname: Leave\n---\n- back\n';
    expect((await push('git', folder)).sort()).toEqual([
      'case_2.yaml merged',
      'case_3.yaml conflict',
      'case_4.yaml conflict',
      'case_5.yaml removed',
      'moved.yaml renamed',
      'new.yaml added',
      'steps/leave.yaml added',
      'subflows/open.yaml added',
    ]);
    expect(await pull('git')).toMatchObject({
      'case_1.yaml': expect.stringContaining('- back'),
      'case_2.yaml': expect.stringMatching(/clearState: false[^]*- back/),
      'case_3.yaml': expect.stringContaining('theirs'),
      'case_4.yaml': expect.stringContaining('- back'),
    });
    expect((await post('flows/variables', { projectId: 'git' })).body.data).toEqual(['WHO']);
    expect(Object.keys((await get('/maestro/step-book?projectId=git')).data.files)).toEqual(['steps/leave.yaml']);
    expect(await push('git', folder, true)).toEqual(['case_3.yaml saved', 'case_4.yaml removed']);
    expect(await push('git', folder)).toEqual([]);
  });

  it('takes a whole folder into another project, with the cases and standings of its flows', async () => {
    await Promise.all([upload('from'), upload('to')]);
    const [{ scriptId, yaml }] = await results((await run('from', casesOf(2), RULES)).id);
    await post(`flows/${scriptId}/versions`, { code: `${yaml}- back\n` });
    const folder = await pull('from');
    expect(parseLedger(folder['.maestrosmith-suite.jsonl']!).cases.size).toBe(2);
    expect(await push('to', folder)).toEqual(['case_1.yaml added', 'case_2.yaml added']);
    expect(await listed('to')).toMatchObject({
      'case_1.yaml': { standing: 'edited' },
      'case_2.yaml': { standing: 'draft' },
    });
    expect((await run('to', casesOf(2), RULES)).result.cached).toBe(2);
  });
});
