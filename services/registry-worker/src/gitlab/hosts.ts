import { lookup } from 'node:dns';
import { isIP, type LookupFunction } from 'node:net';
import { setTimeout as delay } from 'node:timers/promises';
import { MaestroSmithError } from '@maestrosmith/contracts';
import { isLinkLocal, within } from '@maestrosmith/drivers/addresses';

export interface HostPolicy {
  allowLoopback: boolean;
  /** Hosts that may be loopback or private addresses. */
  allowedHosts: string[];
}

const LOOKUP_PATIENCE_MS = 3000;

const isThisMachine = within('127.0.0.0/8', '0.0.0.0/8', '::/127');
const isPrivate = within('10.0.0.0/8', '172.16.0.0/12', '192.168.0.0/16', '100.64.0.0/10', 'fc00::/7');

/** A host name as a URL, a setting or a socket spells it, made comparable. */
export function bareHost(host: string): string {
  const url = host.includes('://') ? host : `http://${host}`;
  return (isIP(host) || !URL.canParse(url) ? host : new URL(url).hostname).replace(/^\[|\]$/g, '').toLowerCase();
}

/** Why `host` may not be reached at `address`. A self-managed GitLab is private, so a name may resolve to such an address. */
export function refusalOf(
  host: string,
  address: string,
  { allowLoopback, allowedHosts }: HostPolicy,
): MaestroSmithError | undefined {
  const refuse = (why: string): MaestroSmithError =>
    new MaestroSmithError('SYNC_FAILED', `The host ${host} was refused: ${why}`);
  if (isLinkLocal(address))
    return refuse('it is a link-local address, which is never allowed. Correct the GitLab address.');
  if (allowedHosts.map(bareHost).includes(host)) return undefined;
  const sort =
    isThisMachine(address) && !allowLoopback
      ? 'loopback'
      : isPrivate(address) && host === address
        ? 'private'
        : undefined;
  return sort && refuse(`it is a ${sort} address. To allow it, add it to MAESTROSMITH_ALLOWED_GITLAB_HOSTS.`);
}

/** Checks the very addresses that a socket is about to use, so a name cannot change its answer after the check. */
export function guardedLookup(policy: HostPolicy): LookupFunction {
  return (host, options, done) => {
    lookup(host, { ...options, all: true }, (error, addresses) => {
      const failure = error ?? addresses.map(({ address }) => refusalOf(host, address, policy)).find(Boolean);
      if (failure) done(failure, []);
      else if (options.all) done(null, addresses);
      else done(null, addresses[0]?.address ?? '', addresses[0]?.family);
    });
  };
}

/**
 * Checks what `guardedLookup` never sees: a bare address, and a name that a proxy will resolve. A name that does not
 * resolve here is left to the proxy's own rules, as behind one that is usual for every outside name.
 */
export async function checkHost(host: string, policy: HostPolicy, hasProxy: boolean): Promise<void> {
  let refusal: Error | null | undefined;
  if (isIP(host)) refusal = refusalOf(host, host, policy);
  else if (hasProxy) {
    const answer = new Promise<Error | null>((resolve) => guardedLookup(policy)(host, {}, resolve));
    refusal = await Promise.race([answer, delay(LOOKUP_PATIENCE_MS, null, { ref: false })]);
  }
  if (refusal instanceof MaestroSmithError) throw refusal;
}
