import { scratchFolder } from '@maestrosmith/testing/scratch';
import { cli } from './cli.ts';

// Loopback only: DevTools would otherwise call out for analytics.
export const env = { PATH: process.env.PATH ?? '', MAESTROSMITH_ALLOWED_TARGETS: 'http://127.0.0.1:1' };

export function generate(cases: string[][], ...flags: string[]) {
  const json = cases.map((lines, number) => ({
    title: `Case ${number + 1}`,
    steps: lines.map((line, at) => ({
      order: at + 1,
      action: line.split(' => ')[0],
      expected: line.split(' => ')[1] ?? '',
    })),
  }));
  return cli(
    scratchFolder({ 'cases.json': JSON.stringify(json) }),
    ['generate', '@/cases.json', '--json', ...flags],
    env,
  );
}
