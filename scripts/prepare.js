// npm's `prepare` step, which TPM installs run too: builds dist/, fetching the build tools first where they are
// missing.
// This file is JavaScript with checked types, because it runs before anything that could run TypeScript is installed.
import { spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';

// A global install from git needs --install-links. Without it, npm reports success but links to a clone that it
// deletes.
const { npm_config_global: global, npm_config_install_links: installLinks } = process.env;
if (global === 'true' && installLinks !== 'true' && /\/_cacache\/tmp\/git-clone/.test(process.cwd())) {
  console.error('To install from a git URL, add --install-links: npm install -g --install-links URL');
  process.exit(1);
}

// For `npm install -g` from a git URL, npm hands `--global` down to us and installs no dev dependencies.
if (!existsSync('node_modules/tsx')) {
  const local = ['--global=false', '--location=project', '--prefix=.', '--dry-run=false'];
  run('npm', ['ci', ...local, '--include=dev', '--include=optional', '--ignore-scripts', '--no-audit', '--no-fund']);
}
run(process.execPath, ['--import', 'tsx', 'scripts/build.ts']);

/**
 * Runs a program with its output on stderr, because `npm pack` prints its file name on stdout.
 * @param {string} program
 * @param {string[]} args
 * @returns {void}
 */
function run(program, args) {
  const { status, error } = spawnSync(program, args, { stdio: ['ignore', 2, 2] });
  if (error) console.error(`Cannot run ${program}: ${error.message}`);
  if (status !== 0) process.exit(1);
}
