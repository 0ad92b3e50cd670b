import { spawnSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { existsSync, mkdirSync, mkdtempSync, readdirSync, readFileSync, renameSync, rmSync } from 'node:fs';
import { homedir } from 'node:os';
import path from 'node:path';
import which from 'which';
import { fileURLToPath } from 'node:url';

export const HERE = path.dirname(fileURLToPath(import.meta.url));
const POM = path.join(HERE, 'pom.xml');
export const VERSION = /<maestro\.version>(.+)<\//.exec(readFileSync(POM, 'utf8'))?.[1] ?? '';
const CACHE = path.join(
  process.env.XDG_CACHE_HOME || path.join(homedir(), '.cache'),
  'maestrosmith',
  `maestro-${VERSION}`,
);
const COPY_JARS = 'org.apache.maven.plugins:maven-dependency-plugin:3.6.1:copy-dependencies';

/** The Debian package of each program that the launcher needs. */
const PACKAGES = {
  java: 'default-jdk-headless',
  javac: 'default-jdk-headless',
  mvn: 'maven',
  chromium: 'chromium',
  chromedriver: 'chromium-driver',
};
export type Program = keyof typeof PACKAGES;

export function findProgram(name: Program): string | undefined {
  return which.sync(name, { nothrow: true }) ?? undefined;
}

export function requireProgram(name: Program): string {
  const file = findProgram(name);
  if (file === undefined)
    throw new Error(`The real Maestro needs "${name}" on the path. On Debian: apt-get install ${PACKAGES[name]}`);
  return file;
}

function run(name: Program, args: string[]): void {
  // Standard output is kept for Maestro's own words.
  const { status } = spawnSync(requireProgram(name), args, { stdio: ['ignore', 2, 2] });
  if (status !== 0) throw new Error(`Maestro ${VERSION} was not installed, as "${name}" failed. Its reason is above.`);
}

/** A folder named for its inputs. It appears whole or not at all, so installs may be cut off or run side by side. */
function cached(kind: string, inputs: string[], fill: (folder: string) => void): string {
  const hash = inputs.reduce((sum, file) => sum.update(readFileSync(file)), createHash('sha256'));
  const folder = path.join(CACHE, `${kind}-${hash.digest('hex').slice(0, 12)}`);
  if (existsSync(folder)) return folder;
  mkdirSync(CACHE, { recursive: true });
  const partial = mkdtempSync(path.join(CACHE, 'partial-'));
  try {
    fill(partial);
    renameSync(partial, folder);
  } catch (error) {
    if (!existsSync(folder)) throw error;
  } finally {
    rmSync(partial, { recursive: true, force: true });
  }
  return folder;
}

/** Fetches Maestro's jars and compiles the launcher, unless that was done before. Gives the class path. */
export function install(): string {
  const jars = cached('jars', [POM], (folder) => {
    console.error(`Installing Maestro ${VERSION} into ${CACHE}`);
    run('mvn', [
      '--batch-mode',
      '--quiet',
      '--strict-checksums',
      '--file',
      POM,
      COPY_JARS,
      `-DoutputDirectory=${folder}`,
    ]);
  });
  const libraries = path.join(jars, '*');
  const sources = readdirSync(HERE)
    .filter((name) => name.endsWith('.java'))
    .sort()
    .map((name) => path.join(HERE, name));
  const classes = cached('launcher', [POM, ...sources], (folder) =>
    run('javac', ['--release', '17', '-proc:none', '-cp', libraries, '-d', folder, ...sources]),
  );
  return [classes, libraries].join(path.delimiter);
}
