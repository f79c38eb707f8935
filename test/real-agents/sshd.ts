import { once } from 'node:events';
import { mkdirSync, readFileSync } from 'node:fs';
import { createServer, type AddressInfo } from 'node:net';
import { userInfo } from 'node:os';
import { join } from 'node:path';
import { execa } from 'execa';
import which from 'which';
import { shellQuote } from '../../src/text/shell-quote.ts';
import type { Sandbox } from '../helpers/sandbox.ts';
import { until } from '../helpers/wait.ts';

/** A real sshd on loopback, with keys of its own, whose one account has `far`'s HOME. Returns the `ssh` command line. */
export async function startSshd(far: Sandbox) {
  const folder = join(far.root, 'ssh');
  const at = (name: string) => join(folder, name);
  const options = { env: far.env, extendEnv: false };
  mkdirSync(folder);
  for (const key of ['host', 'user']) await execa('ssh-keygen', ['-qt', 'ed25519', '-N', '', '-f', at(key)], options);
  const port = await freePort();
  const { uid, gid } = userInfo();
  far.write(at('passwd'), `far:*:${uid}:${gid}::${far.home}:/bin/sh\nsshd:*:65534:65534::/run/sshd:/bin/false\n`);
  far.write(at('known'), `[127.0.0.1]:${port} ${readFileSync(at('host.pub'), 'utf8')}`);
  far.write(
    at('config'),
    `ListenAddress 127.0.0.1:${port}\nHostKey ${at('host')}\nAuthorizedKeysFile ${at('user.pub')}
    PasswordAuthentication no\nStrictModes no\nPidFile none\n`,
  );

  // sshd takes HOME from the list of accounts and needs a folder in /run, so it gets private ones of both.
  const privateFiles = `--dev-bind / / --tmpfs /run --tmpfs /var/log --dir /run/sshd --bind ${at('passwd')} /etc/passwd`;
  const sshd = which.sync('sshd', { path: `${process.env.PATH}:/usr/sbin` });
  const args = [...privateFiles.split(' '), '--die-with-parent', sshd, '-De', '-f', at('config')];
  const server = execa('bwrap', args, { ...options, reject: false });
  far.onDispose(() => (server.kill(), server.stderr.destroy(), server.stdout.destroy()));
  let log = '';
  server.stderr.on('data', (chunk) => (log += chunk));
  await until('sshd', () => log.includes('Server listening')).catch(() => Promise.reject(new Error(`sshd: ${log}`)));

  const ssh = `ssh -t -F none -i ${at('user')} -o IdentitiesOnly=yes -o UserKnownHostsFile=${at('known')} -p ${port}`;
  const exports = Object.entries(far.env).map(([name, value]) => `export ${name}=${shellQuote(value)}\n`);
  const login = far.write(at('login'), `${exports.join('')}cd ${far.project}\nPS1='far$ ' exec sh -i\n`);
  return `${ssh} far@127.0.0.1 /bin/sh ${login}`;
}

async function freePort() {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = server.address() as AddressInfo;
  await once(server.close(), 'close');
  return port;
}
