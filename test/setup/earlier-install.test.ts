// The fixture holds the files that version 0.1.0 wrote with `install`, with /home/user in place of the home folder.
import { createHash } from 'node:crypto';
import { readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { packageRoot } from '../../src/package.ts';
import { createSandbox } from '../helpers/scene.ts';
import { filesOf, read } from './helpers.ts';

type Files = Record<string, string>;
const fixture: { before: Files; after: Files; receipts: string[] } = JSON.parse(
  readFileSync(join(packageRoot, 'test/fixtures/installs/0.1.0.json'), 'utf8'),
);
const TARGETS = ['claude', 'codex', 'gemini', 'qwen', 'copilot', 'cursor', 'zsh', 'tmux'];
const CODEX = '.codex/hooks.json';
const sha256 = (text: string) => createHash('sha256').update(text).digest('hex');

/** A receipt's name, and the digest of a file that is all ours, depend on the home folder. */
function earlierInstall() {
  const sandbox = createSandbox();
  const here = (text: string) => text.replaceAll('/home/user', sandbox.home);
  for (const [path, content] of Object.entries(fixture.after)) sandbox.write(path, here(content));
  for (const receipt of fixture.receipts.map((text) => JSON.parse(here(text)))) {
    if (receipt.site.type === 'file') receipt.digest = sha256(readFileSync(receipt.site.file, 'utf8'));
    const name = `${sha256(receipt.site.file).slice(0, 16)}.json`;
    sandbox.write(join(sandbox.managed.folder, 'installed', name), JSON.stringify(receipt));
  }
  return sandbox;
}

/** What Codex writes when the user approves every hook in the file. */
function approvals(file: string) {
  const events = Object.entries<{ hooks: { command: string; timeout?: number }[] }[]>(
    JSON.parse(readFileSync(file, 'utf8')).hooks,
  );
  const records = events.flatMap(([event, groups]) =>
    groups.map(({ hooks: [hook] }, index) => {
      const name = event.replace(/\B[A-Z]/g, '_$&').toLowerCase();
      const hooks = [{ async: false, command: hook!.command, timeout: hook!.timeout ?? 600, type: 'command' }];
      const hash = sha256(JSON.stringify({ event_name: name, hooks }));
      return `[hooks.state."${file}:${name}:${index}:0"]\ntrusted_hash = "sha256:${hash}"\n`;
    }),
  );
  return records.join('');
}

test("doctor calls only Cursor's entries out of date, and Codex's approval outlasts a watcher and an install", async () => {
  const sandbox = earlierInstall();
  const approved = read(sandbox, CODEX);
  const doctor = async () => (await sandbox.cli(['doctor'])).stdout;
  expect(await doctor()).toContain('our hooks are not approved yet');
  sandbox.write('.codex/config.toml', approvals(join(sandbox.home, CODEX)));
  const outdated = async () => (await doctor()).match(/(?<=out of date in |missing from )\S+|not approved/g);

  expect(await outdated()).toEqual(['~/.cursor/hooks.json']);
  await sandbox.watch();
  expect(await outdated()).toEqual(['~/.cursor/hooks.json']);
  await sandbox.cli(['install', ...TARGETS]);
  expect(await outdated()).toBeNull();
  expect(read(sandbox, CODEX)).toBe(approved);
});

test("install takes the home folder out of every entry but Codex's, and adds no second entry", async () => {
  const sandbox = earlierInstall();
  await sandbox.cli(['install', ...TARGETS]);
  const fresh = createSandbox();
  for (const [path, content] of Object.entries(fixture.before)) fresh.write(path, content);
  await fresh.cli(['install', ...TARGETS]);
  const shared = Object.keys(fixture.after).filter((path) => !path.startsWith('.local/'));
  expect(shared.filter((path) => read(sandbox, path) !== read(fresh, path))).toEqual([CODEX]);
});

test.each([[[]], [TARGETS]])('uninstall gives the bytes back, after a new install of %j', async (again) => {
  const sandbox = earlierInstall();
  if (again.length > 0) await sandbox.cli(['install', ...again]);
  expect(await sandbox.cli(['uninstall'])).toMatchObject({ exitCode: 0 });
  expect(filesOf(sandbox)).toEqual(fixture.before);
});

test('a tmux line that only its receipt knows is still removed as tmux reads it', async () => {
  const sandbox = earlierInstall();
  const line = read(sandbox, '.tmux.conf').split('\n')[1];
  // With TPM, the tmux target has no site of its own.
  const plugin = "set -g @plugin 'someone/alera-titles'\n";
  sandbox.write('.tmux.conf', `${plugin}if-shell true {\n  ${line}\n}\n`);
  await sandbox.cli(['uninstall', 'tmux']);
  expect(read(sandbox, '.tmux.conf')).toBe(`${plugin}if-shell true {\n}\n`);
});

test('files that were copied from a machine with another home folder are mended, without their receipts', async () => {
  const sandbox = earlierInstall();
  rmSync(sandbox.managed.folder, { recursive: true });
  const shared = Object.entries(fixture.after).filter(([path]) => !path.startsWith('.local/'));
  for (const [path, content] of shared) sandbox.write(path, content);
  expect(await sandbox.cli(['install', ...TARGETS])).toMatchObject({ exitCode: 0 });
  expect(shared.filter(([path]) => read(sandbox, path).includes('/home/user'))).toEqual([]);
});
