import { DriverError } from '@maestrosmith/runtime';
import type { Permission, PermissionState } from './client.ts';
import type { Session } from './session.ts';

const SHARED: Permission[] = [
  'all',
  'calendar',
  'camera',
  'contacts',
  'location',
  'microphone',
  'notifications',
  'photos',
];
const IOS_ONLY: Permission[] = ['motion', 'reminders', 'siri'];
const STATES: Record<string, PermissionState | undefined> = {
  allow: 'grant',
  always: 'grant',
  inuse: 'grant',
  unset: 'reset',
};

function permissionOf(name: string, value: string, ios: boolean): Permission | undefined {
  if (name === 'medialibrary') return 'media-library';
  if (ios && name === 'location' && value === 'always') return 'location-always';
  return [...SHARED, ...(ios ? IOS_ONLY : [])].find((known) => known === name);
}

/** A permission that the flow names has to be set. A refusal of `all`, which every launch implies, goes to `warn`. */
export async function setPermissions(
  session: Session,
  app: string,
  permissions: Record<string, string>,
  warn: (text: string) => void,
): Promise<void> {
  const allFirst = Object.entries(permissions).sort(([a], [b]) => Number(b === 'all') - Number(a === 'all'));
  const changes = allFirst.map(([name, value]) => {
    const permission = permissionOf(name, value, session.phone.platform === 'ios');
    if (permission) return { permission, state: STATES[value] ?? 'deny' };
    throw new DriverError(
      'refused',
      `agent-device cannot set the permission "${name}" on ${session.phone.name}. Use "all", or run with the Maestro CLI.`,
    );
  });
  for (const change of changes) {
    try {
      await session.call((client, base) => client.settings.update({ ...base, setting: 'permission', app, ...change }));
    } catch (error) {
      if (change.permission !== 'all' || !(error instanceof DriverError) || error.fault !== 'refused') throw error;
      warn(error.message);
    }
  }
}
