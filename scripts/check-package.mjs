// Installs the package outside the checkout, from a tarball and from a git URL, and uses it there as a newcomer would.
// Usage: npm run check:package -- [tarball] [git]. The git way installs what is committed.
import assert from 'node:assert/strict';
import { execFileSync, spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { cpSync, existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { pathToFileURL } from 'node:url';
import { root } from './stamps.mjs';

// What "npm run" sets would steer the npm that is called here.
const env = Object.fromEntries(
  Object.entries(process.env).filter(([name]) => !/^npm_(?!config_(registry|cache|userconfig))/.test(name)),
);
const run = (cwd, program, ...args) =>
  execFileSync(program, args, { cwd, env, encoding: 'utf8', stdio: ['ignore', 'pipe', 'inherit'] });
const install = (cwd, ...args) => run(cwd, 'npm', 'install', '--no-audit', '--no-fund', '--loglevel=error', ...args);
const gitUrl = `git+${pathToFileURL(root)}`;

const WAYS = {
  tarball(folder) {
    const name = run(root, 'npm', 'pack', '--loglevel=error', '--pack-destination', folder).trim().split('\n').at(-1);
    install(folder, `./${name}`);
  },
  git: (folder) => install(folder, gitUrl),
};

async function useService(folder, program) {
  const server = spawn(program, ['serve', '--port', '0', '--json'], {
    cwd: folder,
    env,
    stdio: ['ignore', 'pipe', 'ignore'],
  });
  const exited = once(server, 'exit');
  try {
    const [answer] = await Promise.race([once(server.stdout, 'data'), exited.then(() => assert.fail('serve ended'))]);
    const { url } = JSON.parse(answer);
    const page = await (await fetch(url)).text();
    const [, script] = /<script[^>]* src="([^"]+)"/.exec(page) ?? assert.fail('The dashboard has no script');
    assert.equal((await fetch(new URL(script, url))).status, 200);
    assert.equal((await fetch(`${url}/docs`)).status, 200);
    const token = readFileSync(path.join(folder, '.maestrosmith', 'token'), 'utf8').trim();
    const caller = `import { MaestroSmith } from 'maestrosmith';
      const project = new MaestroSmith(${JSON.stringify({ url, token })}).project('p');
      console.log((await project.generate({ appId: 'a.b', description: 'Open the app and tap "Start"' })).yaml);`;
    assert.match(run(folder, process.execPath, '--input-type=module', '-e', caller), /tapOn/);
  } finally {
    server.kill();
    await exited;
  }
}

/** The main job: a true case is verified on the live app and passes, and a false one is a mismatch. */
function verifyCases(folder, program, bank) {
  const [first] = JSON.parse(readFileSync(path.join(bank, 'cases.json'), 'utf8'));
  const untrue = {
    id: 'UNTRUE',
    title: 'Untrue',
    steps: [{ order: 1, action: 'Open the app', expected: '"Sold out" is shown' }],
  };
  writeFileSync(path.join(folder, 'live.json'), JSON.stringify([first, untrue]));
  const app = path.join(bank, 'web');
  const args = ['generate', 'live.json', '--verify', app, '--app-id', 'bank', '--out', 'live', '--json'];
  const { flows } = JSON.parse(spawnSync(program, args, { cwd: folder, env, encoding: 'utf8' }).stdout);
  assert.deepEqual(
    flows.map(({ verdict }) => verdict),
    ['verified', 'mismatch'],
  );
  run(folder, program, 'run', flows[0].file, '--url', app);
}

function useTypes(folder, installed) {
  cpSync(path.join(installed, 'examples', 'testforge', 'automation.ts'), path.join(folder, 'automation.ts'));
  const wrong = `import { MaestroSmith } from 'maestrosmith';
    // @ts-expect-error a run has no such field
    void new MaestroSmith({ url: '', token: '' }).project('p').startRun({ yaml: 1, target: { url: '' } });`;
  writeFileSync(path.join(folder, 'wrong.ts'), wrong);
  const flags = ['--noEmit', '--strict', '--module', 'nodenext', '--target', 'es2022'];
  run(
    folder,
    process.execPath,
    path.join(root, 'node_modules/typescript/bin/tsc'),
    ...flags,
    'automation.ts',
    'wrong.ts',
  );
}

async function check(way) {
  const folder = mkdtempSync(path.join(tmpdir(), 'maestrosmith-package-'));
  try {
    writeFileSync(path.join(folder, 'package.json'), '{"private": true, "type": "module"}');
    WAYS[way](folder);
    const installed = path.join(folder, 'node_modules', 'maestrosmith');
    const program = path.join(folder, 'node_modules', '.bin', 'maestrosmith');
    const bank = path.join(installed, 'examples', 'bank');
    run(folder, program, 'doctor');
    run(folder, program, 'extract', bank, '--app-id', 'com.example.bank', '--out', 'registry.json');
    run(folder, program, 'generate', path.join(bank, 'cases.json'), '--registry', 'registry.json', '--out', 'flows');
    run(folder, program, 'validate', 'flows', '--registry', 'registry.json');
    run(folder, program, 'run', 'flows', '--url', path.join(bank, 'web'));
    verifyCases(folder, program, bank);
    run(folder, program, 'skill', 'install');
    assert(existsSync(path.join(folder, '.claude', 'skills')));
    await useService(folder, program);
    useTypes(folder, installed);
    console.log(`The package works when installed from: ${way}`);
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}

for (const way of process.argv.length > 2 ? process.argv.slice(2) : Object.keys(WAYS)) await check(way);
