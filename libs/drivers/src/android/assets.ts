import { type AppAssets, DriverError } from '@maestrosmith/runtime';
import type { Adb } from './adb.ts';
import { shellLine } from './shell.ts';

/** The assets in an installed app's APK. The device unpacks them, with the `unzip` that Android has from version 9. */
export function apkAssets(adb: Adb, appId: string): AppAssets {
  let apk: string | undefined;
  return {
    app: appId,
    async read(name, maxBytes) {
      // Of an app in several parts, the base comes first and holds the assets.
      apk ??= /^package:(\/.+)$/m.exec((await adb.shell(shellLine('pm', 'path', appId))).output)?.[1];
      if (apk === undefined) return undefined;
      const unzip = shellLine('unzip', '-p', apk, `assets/flutter_assets/${name}`);
      // A file that is too large ends the call. A device that is gone fails the next command.
      const file = await adb.bytes(unzip, { maxBytes }).catch((error: unknown) => {
        if (!(error instanceof DriverError)) throw error;
      });
      return file?.length ? file : undefined;
    },
  };
}
