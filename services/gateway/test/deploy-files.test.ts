import { readFileSync } from 'node:fs';
import { expect, it } from 'vitest';
import { parseAllDocuments } from 'yaml';

function read(file: string) {
  const text = readFileSync(new URL(`../../../${file}`, import.meta.url), 'utf8');
  return parseAllDocuments(text, { merge: true })[0]?.toJS();
}

const inCompose = (service: string) => Object.keys(read('docker-compose.yml').services[service].environment);
const inKubernetes = (service: string) =>
  read(`deploy/kubernetes/base/${service}.yaml`).spec.template.spec.containers[0].env.map(
    ({ name }: { name: string }) => name,
  );

it('gives the gateway, where the chat runs, the model that the agent-worker has', () => {
  const ofModel = inCompose('agent-worker').filter((name) => /ANTHROPIC|MODEL|INR/.test(name));
  expect(ofModel).toContain('ANTHROPIC_API_KEY');
  expect(inCompose('gateway')).toEqual(expect.arrayContaining(ofModel));
  expect(inKubernetes('gateway')).toContain('ANTHROPIC_API_KEY');
});

it.each(['gateway', 'agent-worker', 'registry-worker'])('passes the proxy on to the %s', (service) => {
  expect(inCompose(service)).toEqual(expect.arrayContaining(['HTTPS_PROXY', 'HTTP_PROXY', 'NO_PROXY']));
  expect(inKubernetes(service)).toContain('HTTPS_PROXY');
});
