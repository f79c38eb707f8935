// Makes a fresh clone ready: npm packages, the named system programs, and the build.
// This file is JavaScript with checked types, because it runs before anything that could run TypeScript is installed.
import { spawnSync } from 'node:child_process';
import { statSync } from 'node:fs';
import { createInterface } from 'node:readline/promises';

const WRAPPERS = { nvim: 'neovim', bwrap: 'bubblewrap' };

/**
 * @type {Record<string, Record<string, string>>} The package that provides a program, where its name is not the
 * program's.
 */
const PACKAGES = {
  'apt-get': {
    ps: 'procps',
    ip: 'iproute2',
    unshare: 'util-linux',
    ...WRAPPERS,
    ssh: 'openssh-client',
    sshd: 'openssh-server',
  },
  dnf: {
    ps: 'procps-ng',
    ip: 'iproute',
    unshare: 'util-linux',
    shellcheck: 'ShellCheck',
    'lua5.4': 'lua',
    ...WRAPPERS,
    ssh: 'openssh-clients',
    sshd: 'openssh-server',
  },
  pacman: {
    'lua5.4': 'lua',
    ps: 'procps-ng',
    ip: 'iproute2',
    unshare: 'util-linux',
    ...WRAPPERS,
    ssh: 'openssh',
    sshd: 'openssh',
  },
  brew: { nvim: 'neovim', 'lua5.4': 'lua@5.4' },
};

/**
 * @type {Record<string, string[][]>} Each package manager's install commands. Package names are appended to the last
 * one.
 */
const INSTALL = {
  'apt-get': [
    ['update', '-qq'],
    ['install', '-y', '-qq'],
  ],
  dnf: [['install', '-y']],
  pacman: [['-S', '--needed', '--noconfirm']],
  brew: [['install']],
};

const LINUX_ONLY = ['ip', 'unshare', 'perl', 'bwrap'];

await installPrograms(
  process.argv.slice(2).filter((name) => process.platform === 'linux' || !LINUX_ONLY.includes(name)),
);
if (modified('node_modules/.package-lock.json') < modified('package-lock.json')) {
  run('npm', ['ci', '--include=dev', '--ignore-scripts']);
}
run('npm', ['run', '--silent', 'build']);

/** @param {string[]} programs @returns {Promise<void>} */
async function installPrograms(programs) {
  const missing = programs.filter((program) => !exists(program));
  if (missing.length === 0) return;
  const manager = Object.keys(INSTALL).find(exists);
  if (!manager) return fail(`Install ${missing.join(', ')}, then try again.`);
  const packages = missing.map((program) => PACKAGES[manager]?.[program] ?? program);
  if (!(await agrees(`Install ${packages.join(', ')} with ${manager}? [Y/n] `))) fail('Nothing was installed.');

  const sudo = manager === 'brew' || process.getuid?.() === 0 ? [] : ['sudo', ...(process.stdin.isTTY ? [] : ['-n'])];
  const steps = INSTALL[manager] ?? [];
  for (const step of steps) {
    const command = [...sudo, 'env', 'DEBIAN_FRONTEND=noninteractive', manager, ...step];
    run(command[0] ?? '', [...command.slice(1), ...(step === steps.at(-1) ? packages : [])]);
  }
}

/** @param {string} question @returns {Promise<boolean>} */
async function agrees(question) {
  if (!process.stdin.isTTY) return true;
  const terminal = createInterface({ input: process.stdin, output: process.stderr });
  const answer = await terminal.question(question).catch(() => 'no');
  terminal.close();
  return /^(y(es)?)?$/i.test(answer.trim());
}

/** @param {string} program @returns {boolean} */
function exists(program) {
  return spawnSync('sh', ['-c', 'PATH=$PATH:/usr/sbin:/sbin; command -v "$0"', program]).status === 0;
}

/** @param {string} file @returns {number} */
function modified(file) {
  return statSync(file, { throwIfNoEntry: false })?.mtimeMs ?? 0;
}

/**
 * Runs a program with its output on stderr, so that stdout holds only the output of the npm script.
 * @param {string} program
 * @param {string[]} args
 * @returns {void}
 */
function run(program, args) {
  if (spawnSync(program, args, { stdio: ['inherit', 2, 2] }).status !== 0) fail(`Failed: ${program} ${args.join(' ')}`);
}

/** @param {string} message @returns {never} */
function fail(message) {
  console.error(message);
  process.exit(1);
}
