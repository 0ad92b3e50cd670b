import type { LookupAddress } from 'node:dns';
import { lookup } from 'node:dns/promises';
import type { LookupFunction } from 'node:net';
import type { AllowedTargets } from '../run-request.ts';
import { isLinkLocal } from './addresses.ts';

export type Resolver = (host: string) => Promise<LookupAddress[]>;

export class RefusedAddress extends Error {
  override readonly name = 'RefusedAddress';

  constructor(host: string) {
    super(
      `${host} resolves to a link-local address, which MAESTROSMITH_ALLOWED_TARGETS cannot allow. Use another address.`,
    );
  }
}

const systemResolver: Resolver = (host) => lookup(host, { all: true });

/** Checks the very addresses that a socket is about to use, so a name cannot change its answer after the check. */
export function guardedLookup(allowed: AllowedTargets, resolve: Resolver = systemResolver): LookupFunction {
  return (host, options, done) => {
    resolve(host).then(
      (found) => {
        if (allowed !== 'any' && found.some(({ address }) => isLinkLocal(address))) done(new RefusedAddress(host), []);
        else if (options.all) done(null, found);
        else done(null, found[0]?.address ?? '', found[0]?.family);
      },
      (error: Error) => done(error, []),
    );
  };
}
