import { randomUUID } from 'node:crypto';
import { type BaseEvent, HttpAgent, type RunAgentParameters } from '@ag-ui/client';
import { EventSchemas } from '@ag-ui/core/schemas';
import { Deployment, type Stores, TOKEN } from '@maestrosmith/testing/deployment';
import { driftedProject } from '@maestrosmith/testing/flutter-project';
import { onTestFinished } from 'vitest';

// oxlint-disable-next-line typescript/no-explicit-any -- tests look into events of every shape
type Loose = any;

export const FINISHED = { type: 'RUN_FINISHED', outcome: { type: 'success' } };

export async function devDeployment(stores: Stores, env: Record<string, string>): Promise<Deployment> {
  const deployment = await Deployment.start(stores, {
    PATH: process.env.PATH ?? '',
    MAESTROSMITH_DEV_MODE: 'true',
    ...env,
  });
  onTestFinished(() => deployment.close());
  if (stores === 'servers') await deployment.startProgram('device-runner');
  return deployment;
}

/** The real client, knowing only the address and a token. */
export function chatWith(url: string, threadId: string = randomUUID(), token = TOKEN) {
  const agent = new HttpAgent({ url: `${url}/api/agui`, threadId, headers: { authorization: `Bearer ${token}` } });

  async function run(parameters: RunAgentParameters = {}) {
    const events: Loose[] = [];
    await agent.runAgent(parameters, {
      onEvent: ({ event }) => void events.push(EventSchemas.parse(event) as BaseEvent),
    });
    const of = (type: string): Loose[] => events.filter((event) => event.type === type);
    const parts = of('TOOL_CALL_RESULT').flatMap(({ content }) =>
      typeof content === 'string' ? { text: content } : content,
    );
    return {
      events,
      last: events.at(-1),
      text: of('TEXT_MESSAGE_CONTENT')
        .map(({ delta }) => delta)
        .join('\n'),
      tools: of('TOOL_CALL_START').map(({ toolCallName }) => toolCallName),
      results: parts.flatMap(({ text }) => (text ? JSON.parse(text) : [])),
      images: parts.flatMap(({ source }) =>
        source ? Buffer.from(source.value, 'base64').subarray(1, 4).toString() : [],
      ),
      interrupt: events.at(-1).outcome?.interrupts?.[0],
    };
  }
  return {
    agent,
    threadId,
    run,
    say(content: string, parameters?: RunAgentParameters) {
      agent.addMessage({ id: randomUUID(), role: 'user', content });
      return run(parameters);
    },
    answer: (interruptId: string, approved: unknown) =>
      run({ resume: [{ interruptId, status: 'resolved', payload: { approved } }] }),
  };
}

export async function setUp(more?: Parameters<typeof driftedProject>[0], env = {}) {
  const project = await driftedProject(more);
  const deployment = await devDeployment('embedded', { ...project.env, ...env });
  return { project, deployment, chat: chatWith(deployment.url) };
}
