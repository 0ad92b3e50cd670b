import type { Launch } from '@maestrosmith/runtime';
import { type Adb, complaintIn } from './adb.ts';
import { intentExtras } from './launch-arguments.ts';
import { packageName, shellLine } from './shell.ts';

const LAUNCHER = ['-a', 'android.intent.action.MAIN', '-c', 'android.intent.category.LAUNCHER'];
const BROWSERS = ['com.android.chrome', 'org.mozilla.firefox'];
const ANDROID_13 = 33;

export interface LinkOptions {
  appId?: string;
  autoVerify: boolean;
  browser: boolean;
}

async function isInstalled(adb: Adb, appId: string): Promise<boolean> {
  return /^package:/m.test((await adb.shell(shellLine('pm', 'path', packageName(appId)))).output);
}

export async function launchApp(adb: Adb, apiLevel: number, launch: Launch): Promise<void> {
  const appId = packageName(launch.appId);
  const what = `launch ${appId}`;
  const { output } = await adb.shell(shellLine('cmd', 'package', 'resolve-activity', '--brief', ...LAUNCHER, appId));
  const activity = output.split('\n').findLast((line) => line.startsWith(`${appId}/`));
  if (activity === undefined) {
    if (await isInstalled(adb, appId))
      throw adb.refusal(what, 'it has no launcher activity, or several', 'Open it with openLink.');
    throw adb.refusal(what, 'it is not installed', 'Install it with "adb install", or correct appId.');
  }
  if (launch.stopFirst) await stopApp(adb, appId, 'force-stop');
  const extras = intentExtras(launch.arguments, apiLevel >= ANDROID_13);
  const line = shellLine('am', 'start', '-W', ...LAUNCHER, '-n', activity.trim(), ...extras);
  await adb.must(what, line, 'Check that it opens by hand.');
}

/** `kill` ends only an app in the background, as the system would. */
export async function stopApp(adb: Adb, appId: string, how: 'force-stop' | 'kill'): Promise<void> {
  await adb.must(`stop ${appId}`, shellLine('am', how, packageName(appId)), 'Check that the device has booted.');
}

export async function clearState(adb: Adb, appId: string): Promise<void> {
  const result = await adb.shell(shellLine('pm', 'clear', packageName(appId)));
  // As in Maestro, an app that is not installed has nothing to clear.
  if (/^Success/m.test(result.output) || !(await isInstalled(adb, appId))) return;
  const advice = 'Some makers forbid it: look for "Disable permission monitoring" in the developer options.';
  throw adb.refusal(`clear the data of ${appId}`, complaintIn(result) ?? 'no reason given', advice);
}

export async function openLink(adb: Adb, link: string, { appId, autoVerify, browser }: LinkOptions): Promise<void> {
  const view = ['am', 'start', '-a', 'android.intent.action.VIEW', '-d', link];
  // Naming the app keeps the "Open with" dialog away, which Maestro answers with taps.
  const preferred = browser ? BROWSERS : autoVerify && appId ? [packageName(appId)] : [];
  for (const name of preferred) if (complaintIn(await adb.shell(shellLine(...view, '-p', name))) === undefined) return;
  await adb.must('open the link', shellLine(...view), 'Check that an installed app has an intent filter for it.');
}
