import { existsSync } from 'node:fs';
import path from 'node:path';
import { fileURLToPath } from 'node:url';

const BESIDE_THE_CHECKOUT = fileURLToPath(new URL('../../../../shared/data', import.meta.url));

/** A folder of public test files. They keep their own licences, so they are not part of the project. */
export function sharedData(name: string): string | undefined {
  const folder = path.join(process.env.MAESTROSMITH_TEST_DATA ?? BESIDE_THE_CHECKOUT, name);
  if (existsSync(folder)) return folder;
  console.warn(`Skipping the tests that read "${name}". Set MAESTROSMITH_TEST_DATA to the folder that holds it.`);
  return undefined;
}
