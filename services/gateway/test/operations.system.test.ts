import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { createServer, type IncomingHttpHeaders } from 'node:http';
import type { AddressInfo } from 'node:net';
import path from 'node:path';
import { text } from 'node:stream/consumers';
import { verifyWebhook } from '@maestrosmith/client';
import { LOGIN_CASE } from '@maestrosmith/testing/bank';
import { type ClaudeStandIn, move, planAnswer, startClaudeStandIn } from '@maestrosmith/testing/claude';
import { Deployment, lacks, STORES } from '@maestrosmith/testing/deployment';
import { ROOT } from '@maestrosmith/testing/root';
import { Webhook } from 'standardwebhooks';
import { afterAll, beforeAll, describe, expect, it } from 'vitest';

const PATIENTLY = { timeout: 60_000 };
const SECRET = `whsec_${Buffer.from('twenty-four bytes of key').toString('base64')}`;
const options = { appId: 'a.b', projectId: 'hush-hush' };

for (const stores of STORES) {
  describe.skipIf(lacks(stores))(`operations, on the ${stores} stores`, () => {
    let system: Deployment;
    let claude: ClaudeStandIn;
    const received: { headers: IncomingHttpHeaders; body: string }[] = [];
    const receiver = createServer(async (request, response) => {
      received.push({ headers: request.headers, body: await text(request) });
      response.writeHead(received.length === 1 ? 500 : 204).end();
    });
    const generate = () =>
      system.call('POST /api/maestro/generate', { inputMethod: 'test_case', testCase: LOGIN_CASE, options });
    const metrics = async () => (await fetch(`${system.url}/metrics`)).text();

    beforeAll(async () => {
      await once(receiver.listen(0, '127.0.0.1'), 'listening');
      claude = await startClaudeStandIn();
      claude.replyAlways(() =>
        planAnswer(
          LOGIN_CASE.steps.map(() => ({ actions: [move('tap', { name: 'Go' })], unchecked: 'It is out of sight.' })),
        ),
      );
      system = await Deployment.start(stores, {
        ANTHROPIC_API_KEY: claude.apiKey,
        ANTHROPIC_BASE_URL: claude.url,
        MAESTROSMITH_WEBHOOK_URL: `http://127.0.0.1:${(receiver.address() as AddressInfo).port}/hook`,
        MAESTROSMITH_WEBHOOK_SECRET: SECRET,
      });
    });
    afterAll(async () => {
      await Promise.all([system.close(), claude.close()]);
      receiver.close().closeAllConnections();
    });

    it('signs a webhook as the standard has it, and sends it again after a refusal', async () => {
      const jobId = (await generate()).headers.get('x-job-id');
      await expect.poll(() => received.length, PATIENTLY).toBe(2);
      const { headers, body } = received[1]!;
      expect(received.map((each) => each.headers['webhook-id'])).toEqual([jobId, jobId]);
      const content = new Webhook(SECRET).verify(body, headers as Record<string, string>);
      expect(content).toMatchObject({ type: 'job.succeeded', data: { id: jobId, kind: 'generate' } });
      expect(verifyWebhook(SECRET, headers, body)).toEqual(content);
      expect(() => verifyWebhook(SECRET, headers, body.replace('succeeded', 'failed'))).toThrow(/not signed/);
      expect(system.log).not.toContain(SECRET);
    });

    it("reports the workers' totals and the queues, with every series that the alerts and charts read", async () => {
      const order = { projectId: 'hush-hush', yaml: 'appId: a.b\n---\n- launchApp', target: { device: 'absent' } };
      await system.call('POST /api/maestro/runs', order, { prefer: 'respond-async' });
      await expect
        .poll(metrics, PATIENTLY)
        .toContain('maestrosmith_jobs_total{kind="generate",status="succeeded"} 1\n');
      const shown = await metrics();
      expect(shown).toContain('maestrosmith_queue_jobs{queue="phones",state="queued"} 1\n');
      expect(shown).toContain('maestrosmith_job_duration_seconds_bucket{kind="generate",le="+Inf"} 1\n');
      expect(shown).toContain('maestrosmith_workers{service="agent-worker"} 1\n');
      const { costUsd } = (await system.call('GET /api/maestro/usage?projectId=hush-hush')).body.data[0];
      expect(Number(/^maestrosmith_model_cost_usd_total\S* (.*)/m.exec(shown)?.[1])).toBeCloseTo(costUsd, 5);
      expect(shown).not.toContain('hush-hush');

      const readers = ['monitoring/alerts.yml', 'monitoring/grafana.json', 'kubernetes/autoscaling/workers.yaml'];
      const read = readers.flatMap(
        (file) => readFileSync(path.join(ROOT, 'deploy', file), 'utf8').match(/maestrosmith_\w+/g) ?? [],
      );
      expect(read.filter((name) => !shown.includes(name))).toEqual([]);
    });
  });
}
