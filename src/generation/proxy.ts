import type { Agent } from 'node:http';
import { BlockList, isIP } from 'node:net';
import { HttpProxyAgent } from 'http-proxy-agent';
import { HttpsProxyAgent } from 'https-proxy-agent';
import { SocksProxyAgent } from 'socks-proxy-agent';
import { UserError } from '../errors.ts';
import type { Environment } from '../system/environment.ts';

const THIS_MACHINE = 'localhost,127.0.0.0/8,::1,0.0.0.0';

/** The proxy that these variables choose for a URL. The libraries that do this read only `process.env`. */
export function proxyFor(url: URL, env: Environment): URL | undefined {
  const nameInUse = (...names: string[]): string =>
    names.flatMap((name) => [name, name.toUpperCase()]).find((name) => env[name]) ?? '';
  const name = nameInUse(url.protocol === 'https:' ? 'https_proxy' : 'http_proxy', 'all_proxy');
  const value = env[name];
  const exceptions = `${THIS_MACHINE},${env[nameInUse('no_proxy')] ?? ''}`.toLowerCase().split(/[\s,]+/);
  if (!value || exceptions.some((exception) => covers(exception, url))) return undefined;

  const address = value.includes('://') ? value : `http://${value}`;
  // The value may hold a password, so the error names only the variable.
  if (!/^(https?|socks(4a?|5h?)?):/i.test(address) || !URL.canParse(address)) {
    throw new UserError(`${name} is not the URL of an HTTP or SOCKS proxy`);
  }
  return new URL(address);
}

export function agentThrough(proxy: URL, url: URL, signal: AbortSignal): Agent {
  if (proxy.protocol.startsWith('socks')) return new SocksProxyAgent(proxy);
  if (url.protocol === 'https:') return new HttpsProxyAgent(proxy, { signal });
  return new HttpProxyAgent(proxy, { signal });
}

/** An entry of `NO_PROXY` is `*`, an address, a range of addresses or a domain, perhaps with a port. */
function covers(exception: string, url: URL): boolean {
  if (exception === '*') return true;
  const [, name = exception, port] = /^(\[.*\]|[^:]*):(\d+)$/.exec(exception) ?? [];
  if (port && port !== (url.port || (url.protocol === 'https:' ? '443' : '80'))) return false;
  const host = withoutBrackets(url.hostname);
  if (isIP(host)) return isInRange(host, withoutBrackets(name));
  const domain = name.replace(/^\*?\./, '');
  return domain !== '' && `.${host}`.endsWith(`.${domain}`);
}

function isInRange(host: string, range: string): boolean {
  const [network = '', bits] = range.split('/');
  if (isIP(network) !== isIP(host)) return false;
  const [family, allBits] = isIP(host) === 6 ? (['ipv6', 128] as const) : (['ipv4', 32] as const);
  const list = new BlockList();
  list.addSubnet(network, /^\d+$/.test(bits ?? '') ? Math.min(Number(bits), allBits) : allBits, family);
  return list.check(host, family);
}

function withoutBrackets(host: string): string {
  return host.replace(/^\[|\]$/g, '');
}
