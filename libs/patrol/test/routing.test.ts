import type { Repositories } from '@maestrosmith/store';
import { expect, it } from 'vitest';
import { patrolDevice } from '../src/routing.ts';

const project = (runner: string, name: string) => ({ id: `patrol-${runner}`, runner, tests: [{ name }] });
const OFFERS = [
  project('a', 'login_test'),
  project('b', 'login_test'),
  project('c', 'other_test'),
  { id: 'own', runner: 'a' },
  { id: 'shared', runner: 'a' },
  { id: 'shared', runner: 'c' },
];
const store = {
  workerLeases: { offers: async () => OFFERS },
  jobs: { openOnDevices: async () => [{ device: 'patrol-a' }] },
} as unknown as Repositories;

it('sends a test for the web to the least busy project that has it', async () => {
  expect(await patrolDevice(store, 'login_test', { device: 'web' })).toBe('patrol-b');
  expect(await patrolDevice(store, 'other_test', { device: 'web' })).toBe('patrol-c');
});

it("uses a phone's own queue, unless a runner that reads it lacks the test", async () => {
  expect(await patrolDevice(store, 'login_test', { device: 'own' })).toBe('own');
  await expect(patrolDevice(store, 'login_test', { device: 'shared' })).rejects.toThrow(/runner c .* lacks/);
});

it('refuses an address', async () => {
  await expect(patrolDevice(store, 'login_test', { url: 'http://127.0.0.1/' })).rejects.toThrow(/takes no address/);
});
