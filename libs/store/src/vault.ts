import {
  createCipheriv,
  createDecipheriv,
  createHmac,
  hkdfSync,
  randomBytes,
  scryptSync,
  timingSafeEqual,
} from 'node:crypto';
import { MaestroSmithError } from '@maestrosmith/contracts';

const FORMAT = 'v1';

/** Encrypts stored secrets with AES-256-GCM. Each is bound to its owner, so it cannot be moved to another. */
export class Vault {
  private readonly key: Buffer;
  private readonly hashKey: Buffer;

  constructor(encryptionKey: string) {
    // Stretched, because an operator may well have typed a phrase.
    this.key = scryptSync(encryptionKey, 'maestrosmith-vault', 32);
    this.hashKey = Buffer.from(hkdfSync('sha256', this.key, '', 'maestrosmith-hash', 32));
  }

  /** For a secret that is only ever checked. Keyed, so that a copy of the database does not allow guessing. */
  hash(secret: string, owner: string): string {
    return createHmac('sha256', this.hashKey)
      .update(JSON.stringify([owner, secret]))
      .digest('hex');
  }

  /** Compares in constant time. */
  matches(hash: string, secret: string, owner: string): boolean {
    const [stored, given] = [Buffer.from(hash), Buffer.from(this.hash(secret, owner))];
    return stored.length === given.length && timingSafeEqual(stored, given);
  }

  seal(secret: string, owner: string): string {
    const nonce = randomBytes(12);
    const cipher = createCipheriv('aes-256-gcm', this.key, nonce).setAAD(Buffer.from(owner));
    const body = Buffer.concat([cipher.update(secret, 'utf8'), cipher.final()]);
    return [FORMAT, ...[nonce, cipher.getAuthTag(), body].map((part) => part.toString('base64url'))].join('.');
  }

  /** `what` and `remedy` word the error for a key that does not fit. */
  open(sealed: string, owner: string, what = 'GitLab token', remedy = 'save the settings again'): string {
    const part = (at: number): Buffer => Buffer.from(sealed.split('.')[at] ?? '', 'base64url');
    try {
      const decipher = createDecipheriv('aes-256-gcm', this.key, part(1), { authTagLength: 16 });
      decipher.setAAD(Buffer.from(owner)).setAuthTag(part(2));
      return Buffer.concat([decipher.update(part(3)), decipher.final()]).toString('utf8');
    } catch {
      throw new MaestroSmithError(
        'INVALID_SETTING',
        `The stored ${what} cannot be decrypted with this MAESTROSMITH_ENCRYPTION_KEY. Restore the key, or ${remedy}.`,
      );
    }
  }
}
