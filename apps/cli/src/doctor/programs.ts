import { existsSync } from 'node:fs';
import path from 'node:path';
import { rootCause } from '@maestrosmith/contracts';
import {
  findAdb,
  findChromium,
  findProgram,
  isTooOldMaestro,
  LOWEST_MAESTRO,
  maestroVersion,
  Runner,
  SandboxError,
  WEB,
  whyNoSandbox,
} from '@maestrosmith/drivers';
import type { Terminal } from '../terminal.ts';
import { absent, broken, type Finding, ok } from './finding.ts';

type Env = Terminal['env'];

const BROWSER_START_MS = 60_000;
const INSTALL: Partial<Record<NodeJS.Platform, { browser: string; adb: string; git: string }>> = {
  linux: { browser: 'apt install chromium', adb: 'apt install adb', git: 'apt install git' },
  darwin: {
    browser: 'brew install --cask google-chrome',
    adb: 'brew install --cask android-platform-tools',
    git: 'xcode-select --install',
  },
  win32: {
    browser: 'winget install Google.Chrome',
    adb: 'winget install Google.PlatformTools',
    git: 'winget install Git.Git',
  },
};

function install(program: 'browser' | 'adb' | 'git'): string {
  const command = INSTALL[process.platform]?.[program];
  return command ? `Run "${command}".` : "Install it with this system's package manager.";
}

export function checkNode(version: string): Finding {
  const [major = 0, minor = 0] = version.split('.').map(Number);
  return major > 20 || (major === 20 && minor >= 19)
    ? ok('Node', version)
    : broken('Node', `${version} is too old`, 'Install Node 20.19 or later.');
}

/** A program that a setting names must be there. One that is only searched for may be absent. */
function checkProgram(
  name: string,
  found: string | undefined,
  need: { setting?: string; env: Env; use: string; fix: string },
): Finding {
  const { setting, env, use, fix } = need;
  if (found) return ok(name, found);
  return setting && env[setting]?.trim()
    ? broken(name, `${setting} names no program`, `Correct or unset it. ${fix}`)
    : absent(name, `not found; needed for ${use}`, fix);
}

async function checkBrowser(env: Env): Promise<Finding> {
  const need = { setting: 'MAESTROSMITH_CHROMIUM', env, use: 'web flows', fix: install('browser') };
  const finding = checkProgram('Browser', findChromium(env), need);
  if (finding.status !== 'ok') return finding;
  const runner = new Runner({ env, allowed: { origins: [], loopback: false } });
  try {
    await (await runner.openDriver(WEB, {}, AbortSignal.timeout(BROWSER_START_MS))).close();
    const why = whyNoSandbox(env);
    return ok('Browser', `${finding.detail}, ${why === undefined ? 'in its sandbox' : `without its sandbox: ${why}`}`);
  } catch (error) {
    if (error instanceof SandboxError) return broken('Browser', error.fault, SandboxError.advice);
    return broken('Browser', rootCause(error), `${install('browser')} Or name another in MAESTROSMITH_CHROMIUM.`);
  } finally {
    await runner.close();
  }
}

async function checkMaestro(program: string | undefined, env: Env): Promise<Finding> {
  const name = 'Maestro CLI';
  const setting = 'MAESTROSMITH_MAESTRO_CLI';
  const fix = `Install Maestro ${LOWEST_MAESTRO} or later. See https://docs.maestro.dev for its installer.`;
  if (!program) return checkProgram(name, program, { setting, env, use: '--executor maestro', fix });
  const unusable = env[setting]?.trim() ? broken : absent;
  const version = await maestroVersion(program, env).catch(() => undefined);
  if (version === undefined)
    return unusable(
      name,
      `${program} does not give its version`,
      'Run "maestro --version" to see why. It needs Java 17.',
    );
  return isTooOldMaestro(version)
    ? unusable(name, `${version} is too old to run generated flows on the web`, fix)
    : ok(name, `${version}, ${program}`);
}

function checkFlutterProject(folder: string): Finding {
  return existsSync(path.join(folder, 'pubspec.yaml'))
    ? ok('Flutter project', folder)
    : broken('Flutter project', `${folder} has no pubspec.yaml`, "Point FLUTTER_PROJECT at the app's root.");
}

export async function checkPrograms(env: Env): Promise<Finding[]> {
  const find = (usual: string, setting = ''): string | undefined => findProgram([env[setting]?.trim() || usual], env);
  const project = env.FLUTTER_PROJECT?.trim();
  return [
    await checkBrowser(env),
    checkProgram('adb', findAdb(env), { setting: 'MAESTROSMITH_ADB', env, use: 'Android phones', fix: install('adb') }),
    await checkMaestro(find('maestro', 'MAESTROSMITH_MAESTRO_CLI'), env),
    checkProgram('Flutter', find('flutter'), {
      env,
      use: 'Patrol tests',
      fix: 'See https://docs.flutter.dev/install.',
    }),
    checkProgram('Patrol', find('patrol', 'PATROL_CLI'), {
      setting: 'PATROL_CLI',
      env,
      use: 'Patrol tests',
      fix: 'Run "dart pub global activate patrol_cli".',
    }),
    ...(project ? [checkFlutterProject(project)] : []),
    checkProgram('git', find('git'), { env, use: "a registry's version and history", fix: install('git') }),
  ];
}
