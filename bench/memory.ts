// Runs 200 flows through one Runner, and watches the memory of its process and of its browser.
import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { Runner } from '@maestrosmith/drivers';
import { memoryTree } from '@maestrosmith/flow';
import { printTable } from './apps.ts';

const FLOWS = 200;
const PAGE = `<input id="name"><button onclick="out.textContent = 'Hello ' + document.all.name.value">Greet</button><p id="out">`;
const FLOW = `url: \${URL}
---
- launchApp
- tapOn: { id: name }
- inputText: \${'user' + 1}
- tapOn: Greet
- assertVisible: Hello user1
- takeScreenshot: greeted
`;

/** The resident memory of all that this process started, in MB. Shared pages count once for each process. */
function browserMegabytes(): number {
  const rows = execFileSync('ps', ['-eo', 'pid=,ppid=,rss='], { encoding: 'utf8' }).trim().split('\n');
  const family = new Map([[process.pid, 0]]);
  for (const [pid = 0, parent = 0, rss = 0] of rows.map((row) => row.trim().split(/\s+/).map(Number)))
    if (family.has(parent)) family.set(pid, rss);
  return Math.round([...family.values()].reduce((sum, rss) => sum + rss) / 1024);
}

const server = createServer((_request, response) => response.setHeader('content-type', 'text/html').end(PAGE)).listen(
  0,
  '127.0.0.1',
);
await once(server, 'listening');
const env = { URL: `http://127.0.0.1:${(server.address() as AddressInfo).port}/` };
const runner = new Runner({ env: process.env, allowed: { origins: [], loopback: true } });
const control = { signal: new AbortController().signal, emit() {}, async saveArtifact() {} };
const rows: number[][] = [];
for (let done = 1; done <= FLOWS; done++) {
  const { flows } = await runner.run(
    { tree: memoryTree({ 'flow.yaml': FLOW }), paths: ['/flow.yaml'], root: '/', env },
    control,
  );
  if (flows[0]?.status !== 'passed') throw new Error(flows[0]?.error);
  if (done % 25 !== 0) continue;
  globalThis.gc?.();
  const { heapUsed, rss } = process.memoryUsage();
  rows.push([done, Math.round(heapUsed / 2 ** 20), Math.round(rss / 2 ** 20), browserMegabytes()]);
}
await runner.close();
server.close();
printTable(['Flows', 'Heap, MB', 'Process, MB', 'Browser, MB'], rows);
