import { MaestroSmithError } from './errors.ts';

/** A proxy has its own loopback, which is never the one that was meant. */
const THIS_MACHINE = 'localhost,127.0.0.1,[::1]';

/** The options of undici's `EnvHttpProxyAgent`. An empty address is no proxy. */
export interface ProxyOptions {
  httpProxy: string;
  httpsProxy: string;
  noProxy: string;
  /** Off, as proxies commonly allow tunnels to port 443 alone. An https address is tunnelled all the same. */
  proxyTunnel: false;
}

/** Reads the usual proxy variables. They are no settings of ours, as the programs that we start need them too. */
export function proxyOptionsOf(env: Record<string, string | undefined>): ProxyOptions {
  const read = (name: string): string => (env[name.toLowerCase()] || env[name] || '').trim();
  function address(name: string): string {
    const given = read(name);
    const url = given === '' || given.includes('://') ? given : `http://${given}`;
    // The parser's own error would quote the proxy's password.
    if (url !== '' && !URL.canParse(url))
      throw new MaestroSmithError(
        'INVALID_SETTING',
        `Wrong setting. ${name}: must look like http://proxy.example.com:3128`,
      );
    return url;
  }
  const exempt = read('NO_PROXY');
  return {
    httpProxy: address('HTTP_PROXY'),
    httpsProxy: address('HTTPS_PROXY'),
    noProxy: exempt === '*' ? exempt : `${exempt},${THIS_MACHINE}`,
    proxyTunnel: false,
  };
}
