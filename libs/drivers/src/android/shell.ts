import { DriverError } from '@maestrosmith/runtime';

/** adb joins its arguments with spaces and the device's shell parses them again, so each word is quoted for that shell. */
export function shellLine(...words: (string | number)[]): string {
  return words
    .map(String)
    .map((word) => {
      if (word.includes('\0')) throw new DriverError('refused', 'adb cannot send a NUL character. Take it out.');
      return /^[\w./:,@%+-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`;
    })
    .join(' ');
}

/** A name that starts with a dash would be read as an option, however it is quoted. */
export function packageName(appId: string): string {
  if (/^[A-Za-z]\w*(?:\.\w+)*$/.test(appId)) return appId;
  throw new DriverError(
    'refused',
    `"${appId}" is not an Android package name. Set appId to one such as com.example.app, or run the flow in a browser, at the app's address.`,
  );
}
