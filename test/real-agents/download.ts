// Fetches the pinned CLIs. The only step of `npm run test:agents` with network access, and it runs none of them.
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { execa } from 'execa';
import which from 'which';
import { allClis, folderOf, NEWER_NODE } from './real-cli.ts';

const run = execa({ stdio: 'inherit' });

/** Agents named as arguments, else all. */
const wanted = process.argv.slice(2);

const [major = 0, minor = 0] = process.versions.node.split('.').map(Number);
if (wanted.length === 0 && (major < 22 || (major === 22 && minor < 19)) && !existsSync(NEWER_NODE)) {
  if (!which.sync('micromamba', { nothrow: true })) {
    console.error('Some agents need Node 22.19 or later. Use such a Node, or put micromamba on the PATH.');
    process.exit(1);
  }
  await run`micromamba create -q -y -p ${NEWER_NODE} -c conda-forge nodejs=24`;
}

const env = { PATH: `${join(NEWER_NODE, 'bin')}:${process.env.PATH}` };
for (const cli of await allClis()) {
  const folder = folderOf(cli);
  if (wanted.length > 0 && !wanted.includes(cli.agent)) continue;
  if (existsSync(join(folder, 'node_modules', cli.program))) continue;
  await run({
    env,
  })`npm install --prefix ${folder} --ignore-scripts --no-audit --no-fund ${cli.package}@${cli.version}`;
}
