import type { Screen } from '@maestrosmith/contracts';
import { DriverError } from '@maestrosmith/runtime';
import type { Session } from './session.ts';

/** In points. Flutter takes a drag of up to 18 for a tap, which would press whatever is there. */
const DRAG = { dx: 0, dy: -30, durationMs: 50 };

/** Whether the keyboard is gone. agent-device refuses one that has no key for it, which is the usual kind. */
async function dismiss(session: Session): Promise<boolean> {
  try {
    await session.send((client, base) => client.command.keyboard({ ...base, action: 'dismiss' }));
    return true;
  } catch (error) {
    if (error instanceof DriverError && error.fault === 'refused') return false;
    throw error;
  }
}

/** Where agent-device cannot, it goes on as Maestro does: with the back key on Android, and a short drag on iOS. */
export async function hideKeyboard(session: Session, capture: () => Promise<Screen>): Promise<void> {
  if (await dismiss(session)) return;
  if (session.phone.platform === 'ios') {
    const { width, height } = await capture();
    const middle = { x: Math.round(width / 2), y: Math.round(height / 2) };
    await session.call((client, base) => client.interactions.pan({ ...base, ...middle, ...DRAG }));
  } else {
    // With no keyboard up, the back key would leave the screen.
    const { visible } = await session.call((client, base) => client.command.keyboard({ ...base, action: 'status' }));
    if (visible) await session.call((client, base) => client.command.back({ ...base, mode: 'system' }));
  }
  if (await dismiss(session)) return;
  throw new DriverError(
    'refused',
    `The app on ${session.phone.name} keeps its keyboard up. End the typing as a user would: with "pressKey: Enter", or a tap on the app's own control.`,
  );
}
