import { existsSync, mkdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:net';
import { once } from 'node:events';
import { join } from 'node:path';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { wezterm } from '../../../src/multiplexers/wezterm/index.ts';
import { eventually, openScripted, temporaryFolder } from '../../helpers/wezterm.ts';

const named = (name, state = 'idle') => ({ title: name, name, state: name && state, holdPaneTitle: false });
const views = (names) => new Map(Object.entries(names).map(([id, name]) => [id, named(name)]));

async function listenAt(socket) {
  const listener = createServer().listen(socket);
  onTestFinished(() => void listener.close());
  await once(listener, 'listening');
  return socket;
}

describe('locate', () => {
  test('finds nothing in variables that name no socket', () => {
    const file = join(temporaryFolder(), 'file');
    writeFileSync(file, '');
    for (const socket of [undefined, '', 'sock', file, `${file}/sock`]) {
      expect(wezterm.locate({ WEZTERM_UNIX_SOCKET: socket, WEZTERM_PANE: '0' })).toBeUndefined();
    }
  });

  test('knows a GUI by the pid in its socket name', async () => {
    const folder = temporaryFolder();
    const live = await listenAt(join(folder, `gui-sock-${process.pid}`));
    const dead = await listenAt(join(folder, 'gui-sock-99999999'));
    expect(wezterm.locate({ WEZTERM_UNIX_SOCKET: live }).address.pid).toBe(process.pid);
    expect(wezterm.locate({ WEZTERM_UNIX_SOCKET: dead })).toBeUndefined();
  });

  test('takes pane 0, and nothing that is not a number', async () => {
    const socket = await listenAt(join(temporaryFolder(), 'sock'));
    const paneId = (id) => wezterm.locate({ WEZTERM_UNIX_SOCKET: socket, WEZTERM_PANE: id }).paneId;
    expect(['0', '', '%3', '--help'].map(paneId)).toEqual(['0', undefined, undefined, undefined]);
  });
});

describe('processes', () => {
  test('a new state costs one look, and a pane with no name none', async () => {
    const { mux, takeCalls } = await openScripted();
    await mux.show(views({ 0: 'Fix login' }));
    expect(takeCalls()).toEqual(['list', 'set-tab-title']);
    await mux.show(new Map([['0', named('Fix login', 'working')]]));
    expect(takeCalls()).toEqual(['list']);
    await mux.show(views({ 7: null }));
    expect(mux.isRunning()).toBe(true);
    expect(takeCalls()).toEqual([]);
  });

  test('a rename made while another tab is being written is kept', async () => {
    const { server, mux, script } = await openScripted();
    const second = await server.newTab('cat');
    script('after', `[ "$3" = list ] || "$real" cli --no-auto-start set-tab-title --pane-id ${second} -- mine`);
    await mux.show(views({ 0: 'First', [second]: 'Second' }));
    expect([await server.tabTitle('0'), await server.tabTitle(second)]).toEqual(['First', 'mine']);
  });

  test('a tab that closes between the read and the write is skipped', async () => {
    const { server, mux, script } = await openScripted();
    const closing = await server.newTab('cat');
    script('before', `[ "$3" = list ] || "$real" cli --no-auto-start kill-pane --pane-id ${closing}`);
    await expect(mux.show(views({ [closing]: 'Gone' }))).resolves.toBeUndefined();
    expect(await server.tabTitle('0')).toBe('');
  });

  test('a failure quotes no title, and the next call makes up for it', async () => {
    const { server, mux, script } = await openScripted();
    script('before', `[ "$3" = list ] || { echo "$@" >&2; exit 1; }`);
    await expect(mux.show(views({ 0: 'Private' }))).rejects.toThrow(
      /^wezterm cli set-tab-title failed; if WezTerm was upgraded, restart it$/,
    );
    script('before');
    await mux.show(views({ 0: 'Private' }));
    expect(await server.tabTitle('0')).toBe('Private');
  });

  test('a call that hangs is ended', async () => {
    const { mux, script } = await openScripted();
    script('before', 'exec sleep 60');
    await expect(mux.panes()).rejects.toThrow('WezTerm did not answer within 5 seconds');
    expect(mux.isRunning()).toBe(true);
  });

  test('PATH stands in for a program that an upgrade removed', async () => {
    const { server, mux, program } = await openScripted();
    onTestFinished(() => void vi.unstubAllEnvs());
    rmSync(program);
    vi.stubEnv('PATH', '/nowhere');
    await expect(mux.panes()).rejects.toThrow('the wezterm program is neither beside its server nor on PATH');
    vi.stubEnv('PATH', server.programs);
    expect(await mux.panes()).toHaveLength(1);
  });

  test('a dead socket is called once', async () => {
    const { server, mux, takeCalls } = await openScripted();
    await server.stop();
    expect([await mux.panes(), await mux.panes()]).toEqual([[], []]);
    expect(mux.isRunning()).toBe(false);
    expect(takeCalls().length).toBeLessThanOrEqual(1);
  });
});

describe('the record of our titles', () => {
  test.each(['before', 'after'])('survives a watcher that dies just %s a write', async (moment) => {
    const { server, mux, open, script } = await openScripted();
    await mux.show(views({ 0: 'Draft' }));
    script(moment, '[ "$3" = list ] || exit 1');
    await expect(mux.show(views({ 0: 'Generated' }))).rejects.toThrow('failed');
    script(moment);
    await open().show(views({ 0: null }));
    expect(await server.tabTitle('0')).toBe('');
  });

  test('does not hold an earlier title that the user brings back', async () => {
    const { server, mux, open } = await openScripted();
    await mux.show(views({ 0: 'Draft' }));
    await mux.show(views({ 0: 'Generated' }));
    await server.renameTab('0', 'Draft');
    await open().show(views({ 0: null }));
    expect(await server.tabTitle('0')).toBe('Draft');
  });

  test('is private and has a version', async () => {
    const { mux, host } = await openScripted();
    await mux.show(views({ 0: 'Fix login' }));
    const file = join(host.folder, 'tabs.json');
    expect([host.folder, file].map((path) => statSync(path).mode & 0o777)).toEqual([0o700, 0o600]);
    expect(JSON.parse(readFileSync(file, 'utf8')).version).toBe(1);
  });

  test.each(['{"vers', '{"version":2,"claims":[[0,{"titles":["mine"]}]]}'])('costs no title as %s', async (text) => {
    const { server, open, host } = await openScripted();
    await server.renameTab('0', 'mine');
    mkdirSync(host.folder);
    writeFileSync(join(host.folder, 'tabs.json'), text);
    await open().show(views({ 0: 'Fix login' }));
    expect(await server.tabTitle('0')).toBe('mine');
  });

  test('must be saved for a title to be written', async () => {
    const { server, mux, host } = await openScripted();
    writeFileSync(host.folder, '');
    await expect(mux.show(views({ 0: 'Fix login' }))).rejects.toThrow(/^cannot write .*tabs\.json/);
    expect(await server.tabTitle('0')).toBe('');
  });
});

test.each([
  ['Generated', 'Generated'],
  [null, ''],
])("a GUI's late echo of the draft gives way to %j", async (name, title) => {
  const { server, mux, script } = await openScripted();
  // The clock stands still, so that the two writes count as close together on a busy machine too.
  vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout'] });
  onTestFinished(() => void vi.useRealTimers());
  await mux.show(views({ 0: 'Draft' }));
  script('after', `[ "$3" = list ] || "$real" cli --no-auto-start set-tab-title --pane-id 0 -- Draft`);
  await mux.show(views({ 0: name }));
  script('after');
  expect(await server.tabTitle('0')).toBe('Draft');
  vi.runOnlyPendingTimers().useRealTimers();
  await eventually(async () => expect(await server.tabTitle('0')).toBe(title));
});

test('a title that the user clears is automatic again', async () => {
  const { server, mux } = await openScripted();
  await server.renameTab('0', 'mine');
  await mux.show(views({ 0: 'Draft' }));
  await server.renameTab('0', '');
  await mux.show(views({ 0: 'Generated' }));
  expect(await server.tabTitle('0')).toBe('Generated');
});

test('a report from the Lua module hands the tab to the active pane', async () => {
  const { server, mux } = await openScripted();
  const split = await server.split('0', 'cat');
  await mux.show(views({ 0: 'Top', [split]: 'Bottom' }));
  const changed = vi.fn();
  const stop = mux.watchLayout(changed);
  const mailbox = join(server.folder, 'alera-titles-sock');
  await server.cli('activate-pane', '--pane-id', '0');
  writeFileSync(join(mailbox, 'layout'), '\n', { flag: 'r+' });
  await eventually(() => expect(changed).toHaveBeenCalled());
  expect(await server.tabTitle('0')).toBe('Top');
  stop();
  expect(existsSync(mailbox)).toBe(false);
});
