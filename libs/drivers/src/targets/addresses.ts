import { BlockList, isIP } from 'node:net';

function familyOf(address: string): 'ipv4' | 'ipv6' {
  return isIP(address) === 6 ? 'ipv6' : 'ipv4';
}

/** A test for addresses, which is false for names. IPv4 ranges also cover their IPv4-mapped IPv6 forms. */
export function within(...subnets: string[]): (address: string) => boolean {
  const list = new BlockList();
  for (const [network = '', prefix] of subnets.map((subnet) => subnet.split('/')))
    list.addSubnet(network, Number(prefix), familyOf(network));
  return (address) => isIP(address) !== 0 && list.check(address, familyOf(address));
}

/** With the cloud metadata addresses that lie outside the link-local ranges. */
export const isLinkLocal = within(
  '169.254.0.0/16',
  'fe80::/10',
  'fd00:ec2::254/128',
  '100.100.100.200/32',
  '64:ff9b::a9fe:0/112',
);

export const isLoopback = within('127.0.0.0/8', '::1/128');

/** A URL's host as a socket takes it. */
export function hostOf(url: URL): string {
  return url.hostname.replace(/^\[|\]$/g, '');
}
