import { chmodSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { scratchFolder } from '@maestrosmith/testing/scratch';
import { expect, it, onTestFinished, vi } from 'vitest';
import { launchChromium } from '../src/web/chromium.ts';

/** As Chromium ends in a container that allows no user namespaces. */
const CHROMIUM = `#!/bin/sh
case "$*" in
  *--no-sandbox*) echo without >> "$0.starts" ;;
  *) echo with >> "$0.starts"; echo 'FATAL: No usable sandbox!' >&2 ;;
esac
exit 1
`;

it.skipIf(process.platform === 'win32').each([
  { user: 1000, setting: undefined, starts: 'with', names: true },
  { user: 1000, setting: 'false', starts: 'without', names: false },
  { user: 0, setting: undefined, starts: 'without', names: false },
])(
  'starts once, $starts its sandbox, as user $user with the setting $setting',
  async ({ user, setting, ...wanted }) => {
    const program = path.join(scratchFolder({ chromium: CHROMIUM }), 'chromium');
    chmodSync(program, 0o755);
    const getuid = vi.spyOn(process as Required<typeof process>, 'getuid').mockReturnValue(user);
    onTestFinished(() => getuid.mockRestore());
    const env = { MAESTROSMITH_CHROMIUM: program, MAESTROSMITH_CHROMIUM_SANDBOX: setting };
    const said = await launchChromium({ env, allowed: 'any' }).then(String, String);
    expect({
      starts: readFileSync(`${program}.starts`, 'utf8').trim(),
      names: said.includes('MAESTROSMITH_CHROMIUM_SANDBOX=false'),
    }).toEqual(wanted);
  },
);
