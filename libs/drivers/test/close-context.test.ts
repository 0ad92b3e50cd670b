import { expect, it, onTestFinished, vi } from 'vitest';
import { closeContext } from '../src/web/close-context.ts';

it('stops waiting for a browser context that never closes', async () => {
  vi.useFakeTimers();
  onTestFinished(() => void vi.useRealTimers());
  const closed = vi.fn<() => void>();
  void closeContext({ close: () => new Promise(() => {}) }).then(closed);
  await vi.runAllTimersAsync();
  expect(closed).toHaveBeenCalled();
});
