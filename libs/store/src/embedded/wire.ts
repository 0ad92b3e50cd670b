/** The few messages of PostgreSQL's wire protocol that the bridge has to tell apart. */
export const CLIENT = { query: 'Q', sync: 'S', password: 'p', terminate: 'X' } as const;
export const SERVER = { notification: 'A', complete: 'C', error: 'E', ready: 'Z' } as const;

export const PROTOCOL_3 = 0x30000;

export function typeOf(message: Buffer): string {
  return message.toString('latin1', 0, 1);
}

/** The severity and the text of an error. */
export function readError(message: Buffer): { severity?: string; text?: string } {
  const fields = message.toString('utf8', 5).split('\0');
  const field = (code: string): string | undefined => fields.find((each) => each.startsWith(code))?.slice(1);
  return { severity: field('V'), text: field('M') };
}

export function frame(type: string, body: Buffer): Buffer {
  const head = Buffer.alloc(5, type);
  head.writeInt32BE(body.length + 4, 1);
  return Buffer.concat([head, body]);
}

export const ASK_PASSWORD = frame('R', Buffer.from([0, 0, 0, 3]));
export const WRONG_PASSWORD = frame('E', Buffer.from('SFATAL\0C28P01\0Mpassword authentication failed\0\0'));

/** Cuts a byte stream into messages. Chunks are joined only once a message is whole, so a large one costs one copy. */
export class MessageSplitter {
  private chunks: Buffer[] = [];
  private size = 0;

  push(chunk: Buffer): void {
    this.chunks.push(chunk);
    this.size += chunk.length;
  }

  /** `typed` is false for the opening message, which has no type byte. */
  next(typed: boolean, maxBytes: number): Buffer | undefined {
    const lengthAt = Number(typed);
    if (this.size < lengthAt + 4) return undefined;
    const length = lengthAt + this.head(lengthAt + 4).readInt32BE(lengthAt);
    if (length < 5 || length > maxBytes) throw new Error('Not a PostgreSQL message');
    if (this.size < length) return undefined;
    const all = this.head(length);
    this.chunks[0] = all.subarray(length);
    this.size -= length;
    return all.subarray(0, length);
  }

  private head(atLeast: number): Buffer {
    const [first] = this.chunks;
    if (first && first.length >= atLeast) return first;
    const joined = Buffer.concat(this.chunks);
    this.chunks = [joined];
    return joined;
  }
}
