import { DriverError, type DriverFault } from '@maestrosmith/runtime';
import type { AgentError } from './client.ts';

/** The set of codes is open. Any other is a fault of the device. */
const KNOWN: Record<string, [DriverFault, string] | undefined> = {
  APP_NOT_INSTALLED: ['refused', 'Install the app, or correct appId.'],
  AMBIGUOUS_MATCH: ['refused', 'Give the whole bundle id or package name.'],
  INVALID_ARGS: ['refused', "Check the command's values."],
  UNSUPPORTED_OPERATION: ['refused', 'Use a simulator, or run with the Maestro CLI.'],
  NOT_IMPLEMENTED: ['refused', 'Run with the Maestro CLI.'],
  DEVICE_NOT_FOUND: ['device', 'Check that "agent-device devices" lists it.'],
  DEVICE_IN_USE: ['device', 'Wait for the other session, or close it.'],
  TOOL_MISSING: ['device', 'Install Xcode for iOS, or platform-tools for Android.'],
};

/** `input` says that the call was a whole input. A failure that is silent on delivery may still have reached the app. */
export function driverErrorOf({ code, message, hint, details }: AgentError, place: string, input = false): DriverError {
  const [fault, advice] = KNOWN[code] ?? ['device', 'Run "agent-device doctor".'];
  const notSent = input && fault === 'device' && details?.dispatched === 'no';
  return new DriverError(
    notSent ? 'not-sent' : fault,
    `agent-device failed ${place}: ${message.replace(/\.$/, '')} (${code}). ${KNOWN[code] ? advice : (hint ?? advice)}`,
  );
}
