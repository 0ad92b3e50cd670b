import type { Box, Point, Screen } from '@maestrosmith/contracts';
import { DriverError } from '@maestrosmith/runtime';
import type { Session, Work } from './session.ts';

export async function typeText(session: Session, text: string): Promise<void> {
  // The daemon refuses text that starts like one of its node references, such as "@e12".
  const pieces = text.split(/(?<=^[\s@]*@)/).filter(Boolean);
  for (const [at, piece] of pieces.entries()) {
    const work: Work<unknown> = (client, base) => client.interactions.type({ ...base, text: piece });
    await (at === 0 ? session.send(work) : session.call(work));
  }
}

function holds({ x, y, width, height }: Box, at: Point): boolean {
  return at.x >= x && at.x <= x + width && at.y >= y && at.y <= y + height;
}

/** agent-device has no backspace key, so the field is filled with what should stay. iOS may not say which has focus. */
export async function eraseText(session: Session, screen: Screen, count: number, tapped?: Point): Promise<void> {
  const refuse = (cause: string): DriverError =>
    new DriverError('refused', `Could not erase text on ${session.phone.name}: ${cause}`);
  const fields = screen.nodes.filter(({ role }) => role === 'field');
  const field =
    fields.find(({ focused }) => focused) ?? fields.findLast(({ box }) => tapped !== undefined && holds(box, tapped));
  if (!field) throw refuse('no field has focus. Tap one first.');
  const characters = [...new Intl.Segmenter().segment(field.text ?? '')].map(({ segment }) => segment);
  if (count <= 0 || (characters.length === 0 && !field.secure)) return;
  const text = characters.slice(0, -count).join('');
  if (field.secure && text !== '')
    throw refuse('a password cannot be erased in part. Erase all of it, and type it again.');
  const { x, y, width, height } = field.box;
  const centre = { x: Math.round(x + width / 2), y: Math.round(y + height / 2) };
  await session.send((client, base) => client.interactions.fill({ ...base, ...centre, text }));
}
