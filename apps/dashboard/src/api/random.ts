/** `crypto.randomUUID` exists only on https and on this machine. */
export function randomText(): string {
  return [...crypto.getRandomValues(new Uint8Array(24))].map((byte) => byte.toString(16).padStart(2, '0')).join('');
}
