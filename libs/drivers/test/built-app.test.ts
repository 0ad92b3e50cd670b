import path from 'node:path';
import { scratchFolder } from '@maestrosmith/testing/scratch';
import { describe, expect, it } from 'vitest';
import { flowRunner, noBrowser } from './run-flow.ts';

const [run, runGuarded] = [flowRunner('any'), flowRunner()];
const built = () =>
  path.join(
    scratchFolder({
      'secret.txt': 'outside',
      'web/index.html': '<base href="/"><p id=out></p><script type="module" src="js/my app.js"></script>',
      'web/js/my app.js': "out.textContent = `Loaded, and ${(await fetch('/..%2Fsecret.txt')).status} outside`",
    }),
    'web',
  );

describe.skipIf(noBrowser)('a folder as the target', () => {
  it('loads modules from it and from nowhere above it, also after the state is cleared', async () => {
    const check = '- assertVisible: Loaded, and 404 outside\n';
    const { error } = await run(built(), `- launchApp\n${check}- launchApp: {clearState: true}\n${check}`);
    expect(error).toBeUndefined();
  });

  it('is refused where targets are limited', async () => {
    await expect(runGuarded(built(), '- launchApp')).rejects.toThrow(/must look like/);
  });
});
