import { type Adb, complaintIn } from './adb.ts';
import { packageName, shellLine } from './shell.ts';

const PREFIX = 'android.permission.';
const STORAGE = 'READ_EXTERNAL_STORAGE WRITE_EXTERNAL_STORAGE';
const GROUPS = new Map([
  ['bluetooth', 'BLUETOOTH_CONNECT BLUETOOTH_SCAN'],
  ['calendar', 'READ_CALENDAR WRITE_CALENDAR'],
  ['camera', 'CAMERA'],
  ['contacts', 'READ_CONTACTS WRITE_CONTACTS'],
  ['location', 'ACCESS_COARSE_LOCATION ACCESS_FINE_LOCATION'],
  ['medialibrary', `${STORAGE} READ_MEDIA_AUDIO READ_MEDIA_IMAGES READ_MEDIA_VIDEO`],
  ['microphone', 'RECORD_AUDIO'],
  ['notifications', 'POST_NOTIFICATIONS'],
  ['phone', 'CALL_PHONE ANSWER_PHONE_CALLS'],
  ['sms', 'READ_SMS RECEIVE_SMS SEND_SMS'],
  ['storage', STORAGE],
]);
/** A switch in the settings, which `pm grant` cannot reach. */
const ALL_FILES = 'MANAGE_EXTERNAL_STORAGE';
/** Answers that mean there is nothing to set on this Android version. */
const NOT_SETTABLE = /not a changeable|Unknown permission|has not requested|managed by role/i;

/** The lines under the first heading of this name in `dumpsys package`. */
function section(dump: string, heading: string): string[] {
  const body = new RegExp(`^( *)${heading}:\\n((?:\\1 +.*\\n?)*)`, 'm').exec(dump)?.[2] ?? '';
  return body.split('\n').flatMap((line) => line.trim() || []);
}

function nameIn(line: string): string {
  return line.replace(/[:,\s].*/, '');
}

function commandFor(appId: string, permission: string, value: string): string {
  if (permission !== PREFIX + ALL_FILES)
    return shellLine('pm', value === 'allow' ? 'grant' : 'revoke', appId, permission);
  return shellLine(
    'appops',
    'set',
    '--uid',
    appId,
    ALL_FILES,
    value === 'allow' || value === 'deny' ? value : 'default',
  );
}

/**
 * Sets those of the permissions that the app asks for. One that the flow names has to be set. For one that only `all`
 * covers, which every launch implies, a refusal goes to `warn`.
 */
export async function setPermissions(
  adb: Adb,
  appId: string,
  { all, ...named }: Record<string, string>,
  warn: (text: string) => void,
): Promise<void> {
  const { output } = await adb.shell(shellLine('dumpsys', 'package', packageName(appId)));
  const fixed = new Set(section(output, 'install permissions').map(nameIn));
  const runtime = section(output, 'runtime permissions');
  const granted = new Set(runtime.filter((line) => line.includes('granted=true')).map(nameIn));
  const explicit = new Map<string, string>();
  for (const [name, value] of Object.entries(named)) {
    const group = GROUPS.get(name)?.split(' ');
    for (const permission of group?.map((member) => PREFIX + member) ?? [name]) explicit.set(permission, value);
  }

  for (const permission of section(output, 'requested permissions').map(nameIn)) {
    const value = explicit.get(permission) ?? all;
    if (value === undefined) continue;
    const needless = fixed.has(permission) || granted.has(permission) === (value === 'allow');
    if (needless && permission !== PREFIX + ALL_FILES) continue;
    const result = await adb.shell(commandFor(appId, permission, value));
    const complaint = complaintIn(result);
    if (complaint === undefined || NOT_SETTABLE.test(result.output)) continue;
    const advice = 'Turn on "USB debugging (Security settings)" in its developer options.';
    const refusal = adb.refusal(`set ${permission} of ${appId}`, complaint, advice);
    if (explicit.has(permission)) throw refusal;
    warn(refusal.message);
  }
}
