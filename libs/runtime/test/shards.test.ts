import { memoryPath, memoryTree } from '@maestrosmith/flow';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { htmlReport, junitReport, mergeShards, planRun, type ShardReport, splitIntoShards } from '../src/index.ts';
import { sampleRun } from './report-samples.ts';

const nameOf = (file: string) => file.slice(1);

function groupsOf(count: number, config = '') {
  const flows = Array.from({ length: count }, (_each, at) => [`${at}.yaml`, 'appId: a\n---\n- launchApp']);
  const tree = memoryTree({ ...Object.fromEntries(flows), ...(config && { 'config.yaml': config }) });
  return planRun(tree, [memoryPath(''), memoryPath('0.yaml')], {}, nameOf).groups;
}

describe('splitIntoShards', () => {
  it('gives each flow to one shard, in whatever order they are listed, and balances them', () => {
    const times = fc.array(fc.integer({ min: 1, max: 9 }), { minLength: 1, maxLength: 12 });
    const property = fc.property(times, fc.integer({ min: 1, max: 6 }), (ms, count) => {
      const groups = groupsOf(ms.length);
      const timeOf = (file: string) => ms[Number(/\d+/.exec(file))]!;
      const shards = splitIntoShards(groups, count, { nameOf, timeOf });
      expect(shards.flat().toSorted()).toEqual(ms.map((_ms, at) => `${at}.yaml`).toSorted());
      expect(splitIntoShards(groups.toReversed(), count, { nameOf, timeOf })).toEqual(shards);
      const loads = shards.map((files) => files.reduce((sum, file) => sum + timeOf(file), 0));
      expect(Math.max(...loads) - Math.min(...loads)).toBeLessThanOrEqual(Math.max(...ms));
    });
    fc.assert(property, { seed: 17, numRuns: 50 });
  });

  it('keeps an order together', () => {
    const groups = groupsOf(3, 'executionOrder: {flowsOrder: ["2", "0"]}');
    expect(splitIntoShards(groups, 3, { nameOf, timeOf: () => undefined })).toEqual([
      ['2.yaml', '0.yaml'],
      ['1.yaml'],
      [],
    ]);
  });
});

describe('mergeShards', () => {
  const shard = (index: number, files: string, more = {}): ShardReport => ({
    ...sampleRun(),
    status: 'passed',
    flows: [...files].map((file) => ({ ...sampleRun().flows[0]!, file })),
    shard: { index, count: 3, files: ['a', 'b'], digest: 'same', ...more },
  });

  it('passes when every flow passed once, though a shard is empty', () => {
    const merged = mergeShards([shard(3, ''), shard(2, 'b'), shard(1, 'a')]);
    expect(merged).toMatchObject({ status: 'passed', flows: [{ file: 'a' }, { file: 'b' }] });
  });

  it.each([
    [/no report of shard 3 of 3/, [shard(1, 'a'), shard(2, 'b')]],
    [/No shard reports b/, [shard(1, 'a'), shard(2, ''), shard(3, '')]],
    [/More than one shard ran a/, [shard(1, 'a'), shard(2, 'ab'), shard(3, '')]],
    [/more than one report of shard 3/, [shard(1, 'a'), shard(2, 'b'), shard(3, ''), shard(3, '')]],
    [/different flows/, [shard(1, 'a'), shard(2, 'b', { digest: 'other' }), shard(3, '')]],
    [/splits into 3 and 2/, [shard(1, 'a'), shard(2, 'b', { count: 2 }), shard(3, '')]],
  ])('is red in every report for %s', (fault, shards) => {
    const merged = mergeShards(shards);
    expect(merged).toMatchObject({ status: 'failed', faults: [expect.stringMatching(fault)] });
    expect(junitReport(merged)).toMatch(/failures="[1-9][^]*<failure type="shards"/);
    expect(htmlReport(merged, () => undefined)).toMatch(fault);
  });
});
