import { Deployment, lacks, STORES } from '@maestrosmith/testing/deployment';
import { type GitLabStandIn, startGitLabStandIn } from '@maestrosmith/testing/gitlab';
import { afterAll, beforeAll, describe, expect, it } from 'vitest';

const registry = (version: string, ...ids: string[]) => ({
  appId: 'a.b',
  version,
  widgets: ids.map((eventName) => ({ eventName, file: 'shop.dart' })),
});
const OLD = registry('one', 'save_btn', 'pay_now', 'help');
const NEW = registry('two', 'save_button', 'pay_later', 'help');

for (const stores of STORES) {
  describe.skipIf(lacks(stores))(`impact on the ${stores} stores`, () => {
    let system: Deployment;
    let gitlab: GitLabStandIn;
    const upload = async (projectId: string, body: unknown) =>
      (await system.call(`PUT /api/maestro/registry?projectId=${projectId}`, body)).body.data;
    const get = async (path: string) => (await system.call(`GET /api/maestro${path}`)).body;

    /** TC-2 has an older version that taps help, and a namesake. */
    async function seed(projectId: string) {
      const first = await upload(projectId, OLD);
      for (const [id, action] of [
        ['TC-1', 'Tap save'],
        ['TC-2', 'Tap help'],
        ['TC-2', 'Tap pay now'],
      ]) {
        const testCase = { id, title: 'Shop', steps: [{ order: 1, action, expected: '' }] };
        const request = { inputMethod: 'test_case', testCase, options: { projectId, appId: 'a.b' } };
        const { status } = await system.call('POST /api/maestro/generate', request);
        expect(status).toBe(200);
      }
      return first;
    }
    const byCase = (affected: { testCaseId: string; ids: string[]; mended: boolean }[]) =>
      Object.fromEntries(affected.map(({ testCaseId, ids, mended }) => [testCaseId, [...ids, mended]]));
    const BROKEN = { 'TC-1': ['save_btn', true], 'TC-2': ['pay_now', false] };

    beforeAll(async () => {
      gitlab = await startGitLabStandIn(NEW);
      system = await Deployment.start(stores);
    });
    afterAll(() => Promise.all([system?.close(), gitlab.close()]));

    it('tells an upload what it broke, and stores the renames once', async () => {
      expect((await seed('up')).impact).toEqual({ affectedCount: 0, affected: [], renames: [] });
      expect(byCase((await upload('up', NEW)).impact.affected)).toEqual(BROKEN);
      const { data } = await get('/impact?projectId=up&from=one');
      expect([data.flowCount, data.to.version, byCase(data.affected)]).toEqual([2, 'two', BROKEN]);

      const apply = () => system.call('POST /api/maestro/impact/apply', { projectId: 'up', from: 'one' });
      const replies = [...(await Promise.all([apply(), apply(), apply()])), await apply()];
      const stored = replies.flatMap(({ body }) => body.data.stored);
      expect(stored).toMatchObject([{ version: 2 }]);
      const [after, before] = (await get('/scripts?projectId=up&testCaseId=TC-1')).data;
      expect([after.id, after.code]).toEqual([stored[0].scriptId, before.code.replace('save_btn', 'save_button')]);
      expect(byCase((await get('/impact?projectId=up&from=one')).data.affected)).toEqual({ 'TC-2': BROKEN['TC-2'] });
    });

    it('judges by the current registry whatever came between, and renames towards no other', async () => {
      await seed('back');
      await upload('back', NEW);
      await upload('back', { ...NEW, version: 'three' });
      expect(byCase((await get('/impact?projectId=back')).data.affected)).toEqual(BROKEN);
      const apply = (body: object) => system.call('POST /api/maestro/impact/apply', { projectId: 'back', ...body });
      expect((await apply({ from: 'one', to: 'two' })).body.data.stored).toHaveLength(1);
      expect((await apply({ from: 'three', to: 'one' })).body.error.code).toBe('CONFLICT');

      await upload('back', OLD);
      expect(byCase((await get('/impact?projectId=back')).data.affected)).toEqual({ 'TC-1': ['save_button', true] });
      await upload('back', NEW);
      expect((await get('/registry/diff?projectId=back&from=previous')).data.from.version).toBe('one');
    });

    it('tells a sync too', async () => {
      await seed('synced');
      const config = { enabled: true, defaultAppId: 'a.b', gitlab: gitlab.config };
      await system.call('POST /api/maestro/config', { projectId: 'synced', config });
      const { impact } = (await system.call('POST /api/maestro/sync', { projectId: 'synced' })).body.data;
      expect([byCase(impact.affected), impact.renames]).toEqual([BROKEN, [{ from: 'save_btn', to: 'save_button' }]]);
    });

    it('counts only the newest versions as coverage', async () => {
      await seed('covered');
      expect((await get('/coverage?projectId=covered')).data.untouchedWidgets).toMatchObject([{ eventName: 'help' }]);
    });

    it('names a version that is not there', async () => {
      expect((await get('/impact?projectId=none&from=zero')).error.message).toContain('"zero"');
      expect((await get('/coverage?projectId=none')).error.code).toBe('NOT_FOUND');
    });
  });
}
