// The slowest answer of /healthz while `serve`, in which all services share a process, has each kind of heavy work.
import { setTimeout as sleep } from 'node:timers/promises';
import { type Answer, Deployment } from '@maestrosmith/testing/deployment';
import { printTable } from '../apps.ts';

const MOST_MS = 500;
const [projectId, appId] = ['heavy', 'a.b'];
const times = <Item>(count: number, make: (at: number) => Item): Item[] =>
  Array.from({ length: count }, (_, at) => make(at));
const flowOf = (taps: number): string =>
  `appId: ${appId}\n---\n${times(taps, (at) => `- tapOn:\n    id: item_${at}_button\n`).join('')}`;
const registryOf = (version: string, suffix: string): string =>
  JSON.stringify({
    appId,
    version,
    widgets: times(10_000, (at) => ({
      eventName: at % 10 === 0 ? `item${at}${suffix}` : `item_${at}_button`,
      file: `lib/screen_${at % 200}.dart`,
      line: at + 1,
      kind: 'button',
      label: `Item ${at}`,
      screen: `Screen${at % 200}`,
    })),
  });
const caseOf = (title: string): object => ({
  title,
  steps: times(200, (at) => ({ order: at + 1, action: `Tap Item ${at}`, expected: `"Item ${at + 1}" is shown` })),
});

const system = await Deployment.spawn('embedded');
const rows: (string | number)[][] = [];

async function measure(work: string, route: string, body?: unknown): Promise<Answer['body']> {
  // Beforehand, so that this process does not hold up its own probe.
  const text = typeof body === 'object' ? JSON.stringify(body) : body;
  const start = performance.now();
  let answer: Answer | undefined;
  let worst = 0;
  const call = system.call(route.replace(' ', ' /api/maestro/'), text).then((given) => (answer = given));
  do {
    const asked = performance.now();
    await system.call('GET /healthz');
    worst = Math.max(worst, performance.now() - asked);
  } while (!(await Promise.race([call, sleep(10)])));
  rows.push([
    work,
    answer?.status ?? '',
    `${((performance.now() - start) / 1000).toFixed(1)} s`,
    `${Math.round(worst)} ms`,
  ]);
  if (worst > MOST_MS || (answer?.status ?? 500) >= 300) process.exitCode = 1;
  if (answer?.body?.error) console.error(answer.body.error.message);
  return answer?.body?.data;
}

try {
  // The first answer of a process is slow whatever else it does.
  await system.call('GET /healthz');
  const parts = times(8, (at) => `part${at}.yaml`);
  await measure('Validate eight sub-flows of 1 MB', 'POST validate', {
    yaml: `appId: ${appId}\n---\n${parts.map((part) => `- runFlow: ${part}\n`).join('')}`,
    files: Object.fromEntries(parts.map((part) => [part, flowOf(28_000)])),
  });
  await measure('Upload 10,000 widgets', `PUT registry?projectId=${projectId}`, registryOf('1', '_button'));
  const code = flowOf(2700);
  await measure('Validate 100 KB against them', 'POST validate', { projectId, yaml: code });
  const options = { projectId, appId, engine: 'rules' };
  await measure('Draft a case of 200 steps', 'POST generate', {
    inputMethod: 'test_case',
    testCase: caseOf('Many steps'),
    options,
  });
  const { id } = await measure('Store a flow of 100 KB', 'POST flows', { projectId, name: 'long.yaml', code });
  await measure('Save a version of it', `POST flows/${id}/versions`, { code: `${code}- back\n` });
  const instruction = 'Add a screenshot after each tap';
  const merged = await measure('Merge another with that', `POST flows/${id}/versions`, { code: `name: Long\n${code}` });
  await measure('Edit 2,700 places of it', 'POST edit', {
    projectId,
    scriptId: merged.id,
    existingYaml: merged.code,
    instruction,
  });
  const { files } = await measure('Pull the suite', `GET suite?projectId=${projectId}`);
  const more = times(200, (at) => [`flow${at}.yaml`, `${flowOf(100)}- runFlow: long.yaml\n`]);
  await measure('Push 200 flows that call it', 'POST suite', {
    projectId,
    files: { ...files, ...Object.fromEntries(more) },
  });
  await measure('Read what they call', 'POST flows/variables', { projectId, query: 'flow19' });
  await measure('Upload 1,000 renames', `PUT registry?projectId=${projectId}`, registryOf('2', 'Button'));
  await measure('Their impact', `GET impact?projectId=${projectId}`);
} finally {
  printTable(['Work', 'Status', 'It took', 'Slowest /healthz'], rows);
  await system.close();
}
