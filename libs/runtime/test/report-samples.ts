import type { FlowReport, RunReport, Screen, StepReport } from '@maestrosmith/contracts';

const startedAt = '2026-03-04T05:06:07.000Z';
const box = { x: 100, y: 200, width: 200, height: 40 };

export const SCREEN: Screen = {
  width: 1000,
  height: 800,
  source: 'web',
  nodes: [
    { parent: -1, box },
    { parent: 0, box, role: 'dialog', label: 'Transfer' },
    { parent: 1, box },
    { parent: 2, box, role: 'button', text: 'Pay\nnow', label: 'Pay\nnow', id: 'pay', enabled: false },
    { parent: 2, box, role: 'field', text: 'hunter2', hint: 'PIN', secure: true },
    { parent: 0, box, tappable: true },
    { parent: -1, box, text: '12:30', system: true },
  ],
};

function step(number: number, description: string, more: Partial<StepReport>): StepReport {
  const place = { step: number, depth: 0, command: 'tapOn', description, file: 'pay.yaml', line: number + 2 };
  return { ...place, status: 'passed', startMs: 0, durationMs: 900, time: {}, ...more };
}

/** A run with a flow of each status. `text` stands in every place that a user or an app can fill. */
export function sampleRun(text = 'Pay'): RunReport {
  const flow = (name: string, status: FlowReport['status'], more: Partial<FlowReport> = {}): FlowReport => ({
    file: `${name}.yaml`,
    name,
    status,
    startedAt,
    durationMs: 1500,
    time: {},
    properties: {},
    tags: [],
    steps: [],
    warnings: [],
    artifacts: [],
    ...more,
  });
  const message = `Element not found: ${text}`;
  const failing = step(4, `tapOn: ${text}`, {
    status: 'failed',
    error: message,
    durationMs: 2100,
    time: { finding: 2100 },
  });
  const figures = { flow: 'pay.yaml', at: startedAt, step: 3, attempts: 2, durationMs: 400, message: text };
  return {
    status: 'failed',
    device: text,
    startedAt,
    durationMs: 7000,
    flows: [
      flow('login', 'passed', { properties: { junitId: 'TC-1', owner: text }, tags: ['smoke', text] }),
      flow('pay', 'failed', {
        name: text,
        error: message,
        durationMs: 4000,
        time: { launching: 900, finding: 2100, retrying: 400, settling: 350, acting: 150 },
        warnings: [text],
        steps: [
          step(1, 'launchApp', { time: { launching: 900 } }),
          step(2, 'runFlow: open.yaml', {}),
          step(3, 'tapOn: Transfer', {
            depth: 1,
            file: 'open.yaml',
            time: { retrying: 400, settling: 350, acting: 150 },
          }),
          failing,
        ],
        artifacts: [{ name: `pay/${text}.png`, contentType: 'image/png' }],
        failure: {
          kind: 'not_found',
          message,
          at: failing,
          nearest: [{ id: text, text, role: 'button', box, reason: text }],
          screen: { ...SCREEN, url: text, nodes: [...SCREEN.nodes, { parent: -1, box, text }] },
          screenshot: 'pay/failure.png',
          logs: [{ atMs: 1200, source: 'network', level: 'error', text }],
        },
      }),
      flow('cards', 'cancelled', { error: 'The run was cancelled.' }),
      flow('logout', 'skipped'),
    ],
    events: [
      { type: 'interaction_no_change_retry', ...figures },
      { type: 'interaction_retry_withheld', reason: 'unsafe-control', ...figures },
      { type: 'interaction_settle_timeout', ...figures },
    ],
  };
}
