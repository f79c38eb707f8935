// Installs this checkout's files by each route, into a temporary folder, and then tests the results offline.
// Only npm runs here with network access; alera-titles itself runs in a loopback-only namespace.
import assert from 'node:assert/strict';
import { cpSync, existsSync, mkdtempSync, realpathSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { execa } from 'execa';
import { packageRoot } from '../../src/package.ts';

const folder = realpathSync(mkdtempSync(join(tmpdir(), 'alera-routes-')));
const source = join(folder, 'alera-titles');
// `npm run` would otherwise pass on its own settings, and this checkout's build tools on the PATH.
const inherited = Object.entries(process.env).filter(([name]) => !name.startsWith('npm_'));
const PATH = process.env.PATH?.split(':')
  .filter((entry) => !entry.includes('node_modules'))
  .join(':');
const env = { ...Object.fromEntries(inherited), PATH, npm_config_audit: 'false', npm_config_fund: 'false' };
const run = execa({ cwd: folder, env, extendEnv: false, stderr: 'inherit' });

async function step(name: string, work: () => Promise<unknown>) {
  const started = Date.now();
  await work();
  console.log(`${name}: ${Math.round((Date.now() - started) / 1000)} s`);
}

try {
  const { stdout } = await run({ cwd: packageRoot })`git ls-files -z --cached --others --exclude-standard`;
  for (const file of stdout.split('\0').filter((name) => name && existsSync(join(packageRoot, name)))) {
    cpSync(join(packageRoot, file), join(source, file));
  }
  const git = run({ cwd: source });
  await git`git init -q -b main`;
  await git`git add -A`;
  await git`git -c user.name=test -c user.email=test@example.invalid -c commit.gpgsign=false commit -qm test`;

  await step('npm pack in a fresh clone, and npm install -g', async () => {
    await run`git clone -q ${source} clone`;
    const tarball = await run({ cwd: join(folder, 'clone') })`npm pack --silent`;
    await run`npm install -g --prefix ${join(folder, 'tarball')} ${join(folder, 'clone', tarball.stdout)}`;
    rmSync(join(folder, 'clone'), { recursive: true });
  });
  await step('npm install -g from a git URL', () => {
    return run`npm install -g --install-links --prefix ${join(folder, 'git')} git+file://${source}`;
  });

  await step('the same without --install-links is refused', async () => {
    const options = { reject: false, stderr: 'pipe' } as const;
    const { stderr } = await run(options)`npm install -g --prefix ${join(folder, 'refused')} git+file://${source}`;
    assert.match(stderr, /add --install-links/);
  });

  // The plugin builds itself offline, from the cache that the steps above filled.
  const cache = (await run`npm config get cache`).stdout;
  const registry = (await run`npm config get registry`).stdout;
  const tests = await execa({
    cwd: packageRoot,
    env: { ALERA_TEST_ROUTES: JSON.stringify({ folder, cache, registry }) },
    stdio: 'inherit',
    reject: false,
  })`tsx scripts/offline.ts vitest run --config test/install-routes/vitest.config.ts`;
  process.exitCode = tests.exitCode ?? 1;
} finally {
  rmSync(folder, { recursive: true, force: true });
}
