import { lookup } from 'node:dns';
import { BlockList, isIP, type LookupFunction } from 'node:net';
import { MaestroSmithError } from '@maestrosmith/contracts';

export interface HostPolicy {
  allowLoopback: boolean;
  /** Hosts that may be loopback or private addresses. */
  allowedHosts: string[];
}

function familyOf(address: string): 'ipv4' | 'ipv6' {
  return isIP(address) === 6 ? 'ipv6' : 'ipv4';
}

function ranges(...subnets: string[]): BlockList {
  const list = new BlockList();
  for (const [network = '', prefix] of subnets.map((subnet) => subnet.split('/')))
    list.addSubnet(network, Number(prefix), familyOf(network));
  return list;
}

// With the cloud metadata addresses that lie outside the link-local ranges.
const LINK_LOCAL = ranges(
  '169.254.0.0/16',
  'fe80::/10',
  'fd00:ec2::254/128',
  '100.100.100.200/32',
  '64:ff9b::a9fe:0/112',
);
const LOOPBACK = ranges('127.0.0.0/8', '0.0.0.0/8', '::/127');
const PRIVATE = ranges('10.0.0.0/8', '172.16.0.0/12', '192.168.0.0/16', '100.64.0.0/10', 'fc00::/7');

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
  const within = (list: BlockList): boolean => list.check(address, familyOf(address));
  const refuse = (why: string): MaestroSmithError =>
    new MaestroSmithError('SYNC_FAILED', `The host ${host} was refused: ${why}`);
  if (within(LINK_LOCAL)) return refuse('it is a link-local address, which is never allowed. Correct gitlab.host.');
  if (allowedHosts.map(bareHost).includes(host)) return undefined;
  const sort =
    within(LOOPBACK) && !allowLoopback ? 'loopback' : within(PRIVATE) && host === address ? 'private' : undefined;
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
