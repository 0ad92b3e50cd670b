import { execFile } from 'node:child_process';
import path from 'node:path';
import { promisify } from 'node:util';
import { PNG } from 'pngjs';
import { describe, expect, it } from 'vitest';
import { nodeHost } from '../src/host/host.ts';

const host = nodeHost({ env: {}, allowed: { origins: [], loopback: false } });

/** One row of grey pixels. */
function row(...greys: number[]): Buffer {
  const picture = new PNG({ width: greys.length, height: 1 });
  picture.data = Buffer.from(greys.flatMap((grey) => [grey, grey, grey, 255]));
  return PNG.sync.write(picture);
}

const redsOf = (png: Uint8Array) => [...PNG.sync.read(Buffer.from(png)).data].filter((_, at) => at % 4 === 0);

describe('pictures', () => {
  const { crop, blankOut, compare } = host.pictures;

  it('crops and blanks in screen units, within the picture', () => {
    const box = { x: 1, y: -1, width: 5, height: 5 };
    expect(redsOf(crop(row(1, 2, 3, 4), box, 2))).toEqual([3, 4]);
    expect(redsOf(blankOut(row(1, 2, 3, 4), [box, { ...box, x: -9 }], 2))).toEqual([1, 2, 64, 64]);
    expect(() => crop(row(1, 2), { ...box, x: 9 }, 2)).toThrow('no area');
  });

  it('counts pixels within a tenth of the colour distance', () => {
    const result = compare(row(0, 0, 0, 0), row(0, 25, 26, 0));
    expect('diff' in result && [result.percentage, redsOf(result.diff)]).toEqual([75, [192, 198, 230, 192]]);
  });

  it('says why pictures cannot be compared', () => {
    expect(compare(row(0), row(0, 0))).toEqual({ mismatch: expect.stringMatching(/1x1 .* 2x1/) });
    expect(compare(row(0).subarray(0, 40), row(0))).toEqual({
      mismatch: expect.stringContaining('not a readable PNG'),
    });
  });
});

describe('the host', () => {
  it("ends a sleep with the signal's reason", async () => {
    const stop = new AbortController();
    const sleeping = host.clock.sleep(Infinity, stop.signal);
    stop.abort('cancelled');
    await expect(sleeping).rejects.toBe('cancelled');
  });

  it('stops a runaway regex, and passes on results and errors', () => {
    expect(host.timeLimited(() => /(a+)+b/.test('a'.repeat(80)))).toBeUndefined();
    expect(host.timeLimited(() => false)).toBe(false);
    expect(() => host.timeLimited(() => JSON.parse('{'))).toThrow(SyntaxError);
  });

  it('makes random text', async () => {
    expect(await host.randomText('text', 0)).toMatch(/^[a-z]{8}$/);
    expect(await host.randomText('number', 30)).toMatch(/^[1-9]\d{29}$/);
    expect(await host.randomText('email', 0)).toMatch(/^\S+@\S+$/);
  });

  // The sandbox runs functions from their source text, which each compiler writes differently.
  it('runs scripts under tsx, and lets the process end', async () => {
    const source = `
      import { nodeHost } from './src/host/host.ts';
      const sandbox = nodeHost({ env: {}, allowed: 'any' }).openSandbox(new AbortController().signal);
      console.log(await sandbox.evaluate('[6 * 7]', { variables: {}, platform: 'web' }));
      await sandbox.close();`;
    const args = ['--import', 'tsx', '--input-type=module', '--eval', source];
    const { stdout } = await promisify(execFile)(process.execPath, args, { cwd: path.join(import.meta.dirname, '..') });
    expect(stdout).toBe('[42]\n');
  });
});
