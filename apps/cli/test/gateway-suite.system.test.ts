import { appendFileSync, readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { SUITE_BASE_FILE } from '@maestrosmith/contracts';
import { type ClaudeStandIn, move, planAnswer, SPEND_LIMIT, startClaudeStandIn } from '@maestrosmith/testing/claude';
import { Deployment, lacks, STORES, TOKEN } from '@maestrosmith/testing/deployment';
import { scratchFolder } from '@maestrosmith/testing/scratch';
import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { cli } from './cli.ts';

const casesOf = (length: number) =>
  Array.from({ length }, (_, at) => ({ id: `C${at}`, title: `Case ${at}`, steps: ['Tap Help'] }));

for (const stores of STORES) {
  describe.skipIf(lacks(stores))(`generate FILE --server, on the ${stores} stores`, () => {
    let system: Deployment;
    let claude: ClaudeStandIn;

    function suite(project: string) {
      const folder = scratchFolder();
      const common = ['--server', system.url, '--project', project, '--app-id', 'a.b', '--out', '@/out', '--json'];
      function generate(cases: object[], ...flags: string[]) {
        writeFileSync(`${folder}/cases.json`, JSON.stringify(cases));
        return cli(folder, ['generate', '@/cases.json', ...common, ...flags], { MAESTROSMITH_TOKEN: TOKEN });
      }
      return { generate, file: `${folder}/out/case_0.yaml` };
    }

    beforeAll(async () => {
      claude = await startClaudeStandIn();
      claude.replyAlways(() => planAnswer([{ actions: [move('tap', { name: 'Help' })] }]));
      system = await Deployment.start(stores, { ANTHROPIC_API_KEY: claude.apiKey, ANTHROPIC_BASE_URL: claude.url });
    });
    afterAll(() => Promise.all([system?.close(), claude.close()]));

    it('sends one batch, shows progress, and pays again only for a changed case', async () => {
      const [{ generate, file }, cases] = [suite('whole'), casesOf(25)];
      expect((await generate(cases, '--estimate')).json.estimate.cases).toBe(25);
      const first = await generate(cases);
      expect([first.status, first.json.flows.length, first.err]).toEqual([
        0,
        25,
        expect.stringContaining('25/25 cases'),
      ]);
      expect(first.json.flows[0]).toMatchObject({ yaml: readFileSync(file, 'utf8'), steps: [{ action: 'Tap Help' }] });
      expect((await system.call('GET /api/jobs?projectId=whole&kind=batch')).body.total).toBe(1);

      appendFileSync(file, '# mine\n');
      cases[7]!.steps = ['Press Help'];
      const { flows } = (await generate(cases)).json;
      expect(flows.filter(({ cached }: { cached: boolean }) => !cached)).toMatchObject([{ caseId: 'C7' }]);
      expect([claude.requests.length, readFileSync(file, 'utf8').endsWith('# mine\n')]).toEqual([26, true]);
    });

    it("writes what it had made at Anthropic's spend limit, and says why the rest is missing", async () => {
      claude.reply(planAnswer([{ actions: [move('tap', { name: 'Help' })] }]), SPEND_LIMIT);
      const { status, json } = await suite('capped').generate(casesOf(2));
      expect(status).toBe(1);
      expect(json).toMatchObject({ flows: { length: 1 }, failed: [{ error: expect.stringContaining('Console') }] });
    });

    it('writes what a budget reached to, and goes on from there', async () => {
      const { generate } = suite('thrifty');
      const { status, json } = await generate(casesOf(12), '--budget', '0.000001');
      expect([status, json.flows.length + json.failed.length]).toEqual([1, 12]);
      expect(json.failed[0].error).toContain('budget');
      expect((await generate(casesOf(12), '--half-price')).status).toBe(0);
      expect(claude.batches.all.at(-1)?.requests).toHaveLength(json.failed.length);
    });

    it('says no while a script that was edited on the gateway is behind its case', async () => {
      const { generate, file } = suite('edited');
      await generate(casesOf(1));
      const [{ id: scriptId, code: existingYaml }] = (await system.call('GET /api/maestro/scripts?projectId=edited'))
        .body.data;
      const edit = {
        projectId: 'edited',
        scriptId,
        existingYaml,
        instruction: 'Add a screenshot at the end',
        engine: 'rules',
      };
      await system.call('POST /api/maestro/edit', edit);
      const changed = [{ ...casesOf(1)[0], steps: ['Press Help'] }];
      expect([(await generate(changed)).status, readFileSync(file, 'utf8')]).toEqual([
        1,
        expect.stringContaining('takeScreenshot'),
      ]);
      expect([(await generate(changed, '--overwrite')).status, readFileSync(file, 'utf8')]).toEqual([
        0,
        expect.stringContaining('Press Help'),
      ]);
    });

    it('deletes nothing for a gateway that has lost its record, and gives that the whole suite back', async () => {
      const { generate, file } = suite('first');
      const folder = path.dirname(file);
      const call = (verb: string, project: string) =>
        cli('', ['suite', verb, folder, '--server', system.url, '--project', project, '--json'], {
          MAESTROSMITH_TOKEN: TOKEN,
        });
      await generate(casesOf(1), '--engine', 'rules');
      writeFileSync(`${folder}/data.js`, 'output.a = 1');
      await call('push', 'first');
      const base = path.join(folder, SUITE_BASE_FILE);
      const ofLostRecord = readFileSync(base, 'utf8')
        .replace('"first"', '"lost"')
        .replace(/(?<="scriptId": ")\w/g, 'f');
      writeFileSync(base, ofLostRecord);
      expect((await call('pull', 'lost')).json.changes).not.toContainEqual(
        expect.objectContaining({ status: 'removed' }),
      );
      writeFileSync(base, ofLostRecord);
      expect((await call('push', 'lost')).json.changes).toMatchObject([
        { file: 'data.js', status: 'added' },
        { file: 'case_0.yaml', status: 'added' },
      ]);
    });

    it('keeps a suite in two folders, and drops no change of either', async () => {
      const { generate, file } = suite('shared');
      const [ours, theirs] = [path.dirname(file), scratchFolder()];
      const call = (...args: string[]) =>
        cli('', ['suite', ...args, '--server', system.url, '--project', 'shared', '--json'], {
          MAESTROSMITH_TOKEN: TOKEN,
        });
      const changes = async (...args: string[]) =>
        (await call(...args)).json.changes
          .map((each: Record<string, string>) => `${each.status} ${each.file}`)
          .filter((each: string) => each.endsWith('.yaml'))
          .sort();
      await generate(casesOf(3), '--engine', 'rules');
      expect(await changes('pull', ours)).toEqual([]);
      await call('pull', theirs);

      appendFileSync(`${theirs}/case_0.yaml`, '- back\n');
      await cli('', ['suite', 'remove', `${theirs}/case_1.yaml`]);
      expect(await changes('push', theirs)).toEqual(['removed case_1.yaml', 'saved case_0.yaml']);
      await call('rename', 'case_2', 'help');
      writeFileSync(file, readFileSync(file, 'utf8').replace('- launchApp', '- stopApp\n- launchApp'));
      expect(await changes('pull', ours)).toEqual([
        'added help.yaml',
        'conflict case_0.yaml',
        'removed case_1.yaml',
        'removed case_2.yaml',
      ]);
      expect(await changes('push', ours)).toEqual(['merged case_0.yaml']);
      expect(await changes('pull', ours)).toEqual(['saved case_0.yaml']);
      expect(readFileSync(file, 'utf8')).toMatch(/stopApp[^]*- back\n$/);

      const standings = [
        { name: 'case_0.yaml', standing: 'edited' },
        { name: 'help.yaml', standing: 'draft' },
      ];
      expect((await call('list')).json.flows).toMatchObject(standings);
      expect((await cli('', ['suite', 'list', ours, '--json'])).json.flows).toMatchObject(standings);
      expect((await generate(casesOf(3), '--engine', 'rules')).json.flows).toMatchObject(standings);
      await call('restore', 'case_1');
      expect(await changes('pull', ours)).toEqual(['added case_1.yaml']);
      expect((await cli('', ['suite', 'list', ours, '--json'])).json.flows).toHaveLength(3);
    });
  });
}
