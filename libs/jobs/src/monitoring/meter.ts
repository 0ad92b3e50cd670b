import type { Job, ModelCall } from '@maestrosmith/contracts';

const DURATION_BOUNDS = [0.05, 0.25, 1, 2.5, 5, 10, 30, 60, 120, 300, 900, 1800, Infinity];

const FAMILIES = {
  jobs_total: 'Jobs that have ended',
  job_duration_seconds: 'From the last start of a job to its end',
  job_retries_total: 'Jobs that were started again, after a worker or a store failed',
  tap_retries_total: 'Lost taps that were sent again',
  settle_timeouts_total: 'Actions after which the screen did not settle in time',
  model_calls_total: 'Requests to the model',
  model_tokens_total: 'Tokens sent to and from the model',
  model_cost_usd_total: 'What the model has cost',
  webhooks_total: 'Tries to deliver a webhook',
} as const;
type Family = keyof typeof FAMILIES;
type Labels = Record<string, string>;

/** A rate takes no notice of a series' first value, so the rare ones start at 0. */
const FROM_ZERO = [
  seriesOf('tap_retries_total', {}),
  seriesOf('settle_timeouts_total', {}),
  seriesOf('webhooks_total', { outcome: 'failed' }),
];

function seriesOf(name: string, labels: Labels): string {
  const pairs = Object.entries(labels).map(
    ([key, value]) => `${key}=${JSON.stringify(value.replace(/\p{Cc}/gu, ' '))}`,
  );
  return `maestrosmith_${name}${pairs.length > 0 ? `{${pairs.join(',')}}` : ''}`;
}

/** The totals of all processes, as Prometheus reads them. */
export function toPrometheusText(totals: Map<string, number>): string {
  const bound = (series: string): number => Number(/le="([\d.]+)"/.exec(series)?.[1] ?? Number.MAX_VALUE);
  const group = (series: string): string => series.replace(/le="[^"]*"/, '');
  const all = [...new Set([...FROM_ZERO, ...totals.keys()])].toSorted(
    (a, b) => group(a).localeCompare(group(b)) || bound(a) - bound(b),
  );
  const lines = Object.entries(FAMILIES).flatMap(([family, help]) => [
    `# HELP maestrosmith_${family} ${help}`,
    `# TYPE maestrosmith_${family} ${family.endsWith('_total') ? 'counter' : 'histogram'}`,
    ...all
      .filter((series) => series.startsWith(`maestrosmith_${family}`))
      .map((series) => `${series} ${totals.get(series) ?? 0}`),
  ]);
  return `${lines.join('\n')}\n`;
}

/**
 * Counts what this process does, until `flush` adds it to the totals in the record. So the gateway can report on
 * runners that Prometheus cannot reach, and on workers that have been scaled away.
 */
export class Meter {
  private unsaved = new Map<string, number>();

  count(family: Family, labels: Labels = {}, amount = 1): void {
    this.add(seriesOf(family, labels), amount);
  }

  jobEnded({ kind, status, startedAt, finishedAt, result }: Job): void {
    this.count('jobs_total', { kind, status });
    if (startedAt && finishedAt) this.time(kind, Math.max(0, Date.parse(finishedAt) - Date.parse(startedAt)) / 1000);
    for (const { type } of result && 'events' in result ? result.events : []) {
      if (type === 'interaction_no_change_retry') this.count('tap_retries_total');
      if (type === 'interaction_settle_timeout') this.count('settle_timeouts_total');
    }
  }

  modelCalled({ success, usage }: ModelCall): void {
    const { model, inputTokens, outputTokens, cacheReadTokens, cacheCreationTokens } = usage;
    this.count('model_calls_total', { model, outcome: success ? 'succeeded' : 'failed' });
    this.count('model_cost_usd_total', { model }, usage.costUsd);
    const tokens = {
      input: inputTokens,
      output: outputTokens,
      cache_read: cacheReadTokens,
      cache_write: cacheCreationTokens,
    };
    for (const [type, amount] of Object.entries(tokens)) this.count('model_tokens_total', { model, type }, amount);
  }

  /** What `save` fails to take is kept for the next time. */
  async flush(save: (amounts: Map<string, number>) => Promise<void>): Promise<void> {
    const amounts = this.unsaved;
    if (amounts.size === 0) return;
    this.unsaved = new Map();
    await save(amounts).catch((error: unknown) => {
      for (const [series, amount] of amounts) this.add(series, amount);
      throw error;
    });
  }

  private time(kind: string, seconds: number): void {
    for (const bound of DURATION_BOUNDS) {
      const le = bound === Infinity ? '+Inf' : String(bound);
      this.add(seriesOf('job_duration_seconds_bucket', { kind, le }), Number(seconds <= bound));
    }
    this.add(seriesOf('job_duration_seconds_sum', { kind }), seconds);
    this.add(seriesOf('job_duration_seconds_count', { kind }), 1);
  }

  private add(series: string, amount: number): void {
    this.unsaved.set(series, (this.unsaved.get(series) ?? 0) + amount);
  }
}
