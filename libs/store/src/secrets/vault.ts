import {
  createCipheriv,
  createDecipheriv,
  createHmac,
  hkdfSync,
  randomBytes,
  scryptSync,
  timingSafeEqual,
} from 'node:crypto';
import { MaestroSmithError, requireSetting, type Settings } from '@maestrosmith/contracts';

const FORMAT = 'v1';

interface Key {
  cipher: Buffer;
  hash: Buffer;
}

/** A secret's hash, and the key that made it. It is stored as a list of one. */
interface Verifier {
  hash: string;
  keys: [string];
}

/** `from` and `to` are the secret's hashes under its old key and the current one. */
export type Resealing = 'current' | 'unreadable' | { sealed: string; from: string; to: string };

function derive(encryptionKey: string): Key {
  // Stretched, because an operator may well have typed a phrase.
  const cipher = scryptSync(encryptionKey, 'maestrosmith-vault', 32);
  return { cipher, hash: Buffer.from(hkdfSync('sha256', cipher, '', 'maestrosmith-hash', 32)) };
}

function hashWith(key: Buffer, secret: string, owner: string): string {
  return createHmac('sha256', key)
    .update(JSON.stringify([owner, secret]))
    .digest('hex');
}

function openWith({ cipher }: Key, sealed: string, owner: string): string | undefined {
  const part = (at: number): Buffer => Buffer.from(sealed.split('.')[at] ?? '', 'base64url');
  try {
    const decipher = createDecipheriv('aes-256-gcm', cipher, part(1), { authTagLength: 16 });
    decipher.setAAD(Buffer.from(owner)).setAuthTag(part(2));
    return Buffer.concat([decipher.update(part(3)), decipher.final()]).toString('utf8');
  } catch {
    return undefined;
  }
}

/**
 * Encrypts stored secrets with AES-256-GCM. Each is bound to its owner, so it cannot be moved to another. Old keys only
 * open.
 */
export class Vault {
  private readonly key: Key;
  /** The current one first. */
  private readonly keys: Key[];

  constructor(encryptionKey: string, oldKeys: string[] = []) {
    this.key = derive(encryptionKey);
    this.keys = [this.key, ...oldKeys.filter((old) => old !== encryptionKey).map(derive)];
  }

  /** `purpose` tells an operator who has set no key what it is for. */
  static of(settings: Settings, purpose: string): Vault {
    const key = requireSetting(settings, 'MAESTROSMITH_ENCRYPTION_KEY', purpose);
    return new Vault(key, settings.MAESTROSMITH_OLD_ENCRYPTION_KEYS);
  }

  get hasOldKeys(): boolean {
    return this.keys.length > 1;
  }

  /** Keyed, so that a copy of the database does not allow guessing. It changes with the key. */
  hash(secret: string, owner: string): string {
    return hashWith(this.key.hash, secret, owner);
  }

  /** For a secret that is only ever checked. It carries its own hash key, so it can be resealed without the secret. */
  verifier(secret: string, owner: string): string {
    const key = randomBytes(32);
    const verifier: Verifier = { hash: hashWith(key, secret, owner), keys: [key.toString('hex')] };
    return this.seal(JSON.stringify(verifier), owner);
  }

  /** Compares in constant time. */
  matches(verifier: string, secret: string, owner: string): boolean {
    const text = this.tryOpen(verifier, owner)?.secret;
    if (text === undefined) return false;
    const { hash, keys } = JSON.parse(text) as Verifier;
    return timingSafeEqual(Buffer.from(hash), Buffer.from(hashWith(Buffer.from(keys[0], 'hex'), secret, owner)));
  }

  seal(secret: string, owner: string): string {
    const nonce = randomBytes(12);
    const cipher = createCipheriv('aes-256-gcm', this.key.cipher, nonce).setAAD(Buffer.from(owner));
    const body = Buffer.concat([cipher.update(secret, 'utf8'), cipher.final()]);
    return [FORMAT, ...[nonce, cipher.getAuthTag(), body].map((part) => part.toString('base64url'))].join('.');
  }

  /** `what` and `remedy` word the error for a key that does not fit. */
  open(sealed: string, owner: string, what = 'GitLab token', remedy = 'save the settings again'): string {
    const opened = this.tryOpen(sealed, owner);
    if (opened) return opened.secret;
    throw new MaestroSmithError(
      'INVALID_SETTING',
      `The stored ${what} cannot be decrypted with this MAESTROSMITH_ENCRYPTION_KEY. ` +
        `Add the key that it had to MAESTROSMITH_OLD_ENCRYPTION_KEYS, or ${remedy}.`,
    );
  }

  /** Moves a sealed secret to the current key. */
  reseal(sealed: string, owner: string): Resealing {
    const opened = this.tryOpen(sealed, owner);
    if (!opened) return 'unreadable';
    const { key, secret } = opened;
    if (key === this.key) return 'current';
    return { sealed: this.seal(secret, owner), from: hashWith(key.hash, secret, owner), to: this.hash(secret, owner) };
  }

  private tryOpen(sealed: string, owner: string): { key: Key; secret: string } | undefined {
    for (const key of this.keys) {
      const secret = openWith(key, sealed, owner);
      if (secret !== undefined) return { key, secret };
    }
    return undefined;
  }
}
