import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { servePages } from '@maestrosmith/testing/pages';
import { afterAll, beforeAll, describe } from 'vitest';
import { shellLine } from '../src/android/shell.ts';
import { Browser } from '../src/web/browser.ts';
import { findChromium } from '../src/web/chromium.ts';
import { driverContract } from './contract.ts';
import { noBrowser } from './run-flow.ts';

const rows = Array.from({ length: 40 }, (_, at) => `<div style="height:50px">Row ${at + 1}</div>`).join('');
const HOME = `<meta name="viewport" content="width=device-width">
<style>body > * { position: absolute; box-sizing: border-box; margin: 0; left: 20px; width: 360px; height: 40px }</style>
<p id="status" style="top:30px">Taps: 0</p>
<button id="add" style="top:80px">Add</button>
<input id="name" style="top:130px">
<input id="agree" type="checkbox" aria-label="Agree" style="top:180px">
<button id="next" style="top:230px" onclick="location = '/details'">Next</button>
<div id="rows" style="top:300px; left:0; width:400px; height:500px; overflow:auto">${rows}</div>
<script>
  let [taps, since] = [0, 0];
  add.onpointerdown = (event) => (since = event.timeStamp);
  add.onpointerup = (event) => {
    const held = event.timeStamp - since >= 800;
    document.getElementById('status').textContent = held ? 'Held' : 'Taps: ' + ++taps;
    if (!held) hit('add');
  };
</script>`;

describe.skipIf(noBrowser || process.platform === 'win32')('the driver contract in a browser', () => {
  let program: string;
  let browser: Browser;

  beforeAll(() => {
    // Chromium is started through a script that tells its process id, so that the test can kill it.
    program = path.join(mkdtempSync(path.join(tmpdir(), 'maestrosmith-browser-')), 'chromium');
    const script = `#!/bin/sh\necho $$ > "$0.pid"\nexec ${shellLine(findChromium(process.env) ?? 'chromium')} "$@"\n`;
    writeFileSync(program, script, { mode: 0o755 });
    const env = { ...process.env, MAESTROSMITH_CHROMIUM: program };
    browser = new Browser({ env, allowed: { origins: [], loopback: true } });
  });
  afterAll(async () => {
    await browser.close();
    rmSync(path.dirname(program), { recursive: true });
  });

  driverContract(async () => {
    const { url, hits } = await servePages({ '/': HOME, '/details': '<p>Details</p>' });
    return {
      appId: url,
      open: (signal) => browser.openDriver({ viewport: { width: 400, height: 800 } }, signal),
      taps: () => hits.length,
      kill: () => void process.kill(-Number(readFileSync(`${program}.pid`, 'utf8')), 'SIGKILL'),
    };
  });
});
