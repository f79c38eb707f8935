import { describe, expect, test } from 'vitest';
import { createSandbox } from '../helpers/scene.ts';
import { drivers } from '../helpers/wezterm-and-tmux.ts';

const view = (name) => ({ title: name, name, state: name && 'idle', holdPaneTitle: false });

describe.each(drivers)('$kind.name', ({ kind, start }) => {
  /** `user` acts as a person would; `user.name` is empty while a window has the multiplexer's own name. */
  async function setUp(sandbox = createSandbox(), serverName = 'first') {
    const user = await start(sandbox, serverName);
    const pane = await user.newWindow();
    const location = kind.locate(user.env(pane));
    const host = { folder: `${sandbox.root}/${serverName}-${location.address.instance}`, launcher: '/usr/bin/false' };
    /** As a new watcher would, from the stored address. */
    const open = async () => {
      const mux = kind.open(JSON.parse(JSON.stringify(location.address)), host);
      await mux.prepare();
      return Object.assign(mux, { name: (id, name) => mux.show(new Map([[id, view(name)]])) });
    };
    const shows = (id, name) => expect.poll(() => user.name(id)).toBe(name);
    const regenerate = async (mux, name, meanwhile = async () => {}) => {
      await mux.noteWindowName(pane);
      await meanwhile();
      await mux.name(pane, name);
      await mux.takeWindow(pane);
    };
    return { sandbox, user, pane, location, open, mux: await open(), shows, regenerate };
  }

  describe('panes', () => {
    test('are found from their variables and described', async () => {
      const { sandbox, user, pane, location, mux } = await setUp();
      expect(kind.locate({})).toBeUndefined();
      expect(location).toMatchObject({ paneId: pane, address: { kind: kind.name } });
      await user.type(pane, String.raw`cd '${sandbox.bin}'; tty; printf '\033]2;inner title\007'; cat`);
      await expect
        .poll(() => mux.pane(pane))
        .toMatchObject({ id: pane, cwd: sandbox.bin, terminalTitle: 'inner title' });
      const info = await mux.pane(pane);
      expect(await mux.capture(pane, 0)).toMatch(new RegExp(`${info.tty}$`, 'm'));
      expect(await mux.panes()).toEqual([expect.anything(), info]);
    });

    test('share a window id after a split, and no longer after a move', async () => {
      const { user, pane, mux } = await setUp();
      const split = await user.split(pane);
      const windows = async () => new Set([(await mux.pane(pane)).windowId, (await mux.pane(split)).windowId]).size;
      expect(await windows()).toBe(1);
      await user.moveOut(split);
      expect(await windows()).toBe(2);
    });

    test('have the number of their window, and colours when asked', async () => {
      const { user, pane, mux } = await setUp();
      const [split, next] = [await user.split(pane), await user.newWindow()];
      const number = async (id) => (await mux.pane(id)).windowNumber;
      expect([await number(split), (await number(next)) - 1]).toEqual([await number(pane), await number(pane)]);
      await user.type(pane, String.raw`printf '\033[31m%s\033[m\n' R'ED'`);
      await expect.poll(() => mux.capture(pane, 0, true)).toMatch(/\x1b\[[\d;]*31mRED/);
      expect(await mux.capture(pane, 0)).not.toContain('\x1b');
    });

    test("can give their window a name that counts as the user's, and read it back exactly", async () => {
      const { pane, mux, shows } = await setUp();
      await mux.name(pane, 'Ours');
      await shows(pane, 'Ours');
      expect(await mux.manualWindowName(pane)).toBeUndefined();
      const name = String.raw`-a #{pid} $HOME "it's" \d; 50%`;
      await mux.renameWindow(pane, name);
      await mux.name(pane, 'Newer');
      expect(await mux.manualWindowName(pane)).toBe(name);
      expect(await mux.resetWindow(pane)).toBe(name);
      expect(await mux.resetWindow(pane)).toBeUndefined();
    });

    test('that closed are absent and skipped', async () => {
      const { user, pane, mux, shows } = await setUp();
      const closed = await user.newWindow();
      await user.close(closed);
      expect(await mux.pane(closed)).toBeUndefined();
      await mux.show(new Map([closed, pane].map((id) => [id, view(id === pane ? 'Open' : 'Closed')])));
      await shows(pane, 'Open');
    });

    test('give their text with bounded history and wrapped lines whole', async () => {
      const { user, pane, mux } = await setUp();
      await user.type(pane, String.raw`seq 1000 1199; printf '%0300d\n日本語\n' 7`);
      await expect.poll(() => mux.capture(pane, 0)).toContain(`1199\n${'7'.padStart(300, '0')}\n日本語\n`);
      const firstNumber = async (lines) => Number(/^\d{4}$/m.exec(await mux.capture(pane, lines)));
      expect(await firstNumber(10)).toBe((await firstNumber(0)) - 10);
      expect(await firstNumber(5000)).toBe(1000);
    });

    test('on the alternate screen give no history', async () => {
      const { user, pane, mux } = await setUp();
      await user.type(pane, String.raw`seq 1000 1199; printf '\033[?1049h\033[H%s-screen\n' full; cat`);
      await expect.poll(async () => (await mux.capture(pane, 500)).trim()).toBe('full-screen');
    });

    test('take the focus', async () => {
      const { user, pane, mux } = await setUp();
      await user.activate(await user.split(pane));
      await mux.focus(pane);
      expect(await user.isActive(pane)).toBe(true);
    });
  });

  describe('a name', () => {
    test('shows in its own window only, changes and goes', async () => {
      const { user, pane, mux, shows } = await setUp();
      const other = await user.newWindow();
      for (const name of ['Draft', 'Generated', '0', null]) {
        await mux.name(pane, name);
        await shows(pane, name ?? '');
        await shows(other, '');
      }
    });

    test('stays text', async () => {
      const { pane, mux, shows } = await setUp();
      for (const text of [
        '--help',
        '-',
        'a; b;',
        '#{pane_id} #(id) $(id) `id` \\ "\'',
        '\x1b[31mred\nline',
        '日本語 🚀',
      ]) {
        const safe = mux.safeText(text);
        expect(mux.safeText(safe)).toBe(safe);
        expect(safe).not.toMatch(/\p{Cc}|^$/u);
        await mux.name(pane, safe);
        await shows(pane, safe);
      }
    });

    test("is the active pane's, else another's, and leaves with its pane", async () => {
      const { user, pane, mux, shows } = await setUp();
      const split = await user.split(pane);
      await user.activate(split);
      await mux.name(pane, 'Inactive');
      await shows(pane, 'Inactive');
      await mux.name(split, 'Active');
      await shows(pane, 'Active');
      await mux.focus(pane);
      await shows(pane, 'Inactive');
      await user.moveOut(pane);
      await mux.name(split, null);
      await shows(split, '');
      await shows(pane, 'Inactive');
    });

    test('is still ours after a watcher restart', async () => {
      const { pane, mux, open, shows } = await setUp();
      await mux.name(pane, 'Before');
      await (await open()).name(pane, 'After');
      await shows(pane, 'After');
      await (await open()).name(pane, null);
      await shows(pane, '');
    });
  });

  describe("the user's name", () => {
    test.each(['before', 'after'])('is kept when set %s our first', async (moment) => {
      const { user, pane, mux, open, shows } = await setUp();
      if (moment === 'after') await mux.name(pane, 'Draft');
      await user.rename(pane, 'mine');
      await mux.name(pane, 'Generated');
      await shows(pane, 'mine');
      await (await open()).name(pane, null);
      await shows(pane, 'mine');
    });

    test('gives way to a regeneration, and returns for good at the end', async () => {
      const { user, pane, mux, open, shows, regenerate } = await setUp();
      await user.rename(pane, 'mine');
      await regenerate(mux, 'First');
      await shows(pane, 'First');
      await regenerate(mux, 'Second');
      await shows(pane, 'Second');
      const restarted = await open();
      await restarted.name(pane, null);
      await shows(pane, 'mine');
      await restarted.name(pane, 'Next agent');
      await shows(pane, 'mine');
    });

    test('wins when set during a regeneration', async () => {
      const { user, pane, mux, shows, regenerate } = await setUp();
      await user.rename(pane, 'old');
      await regenerate(mux, 'Generated', () => user.rename(pane, 'new'));
      await shows(pane, 'new');
    });

    test('replaces the one that a regeneration put aside', async () => {
      const { user, pane, mux, shows, regenerate } = await setUp();
      await user.rename(pane, 'old');
      await regenerate(mux, 'Generated');
      await user.rename(pane, 'new');
      await mux.name(pane, null);
      await shows(pane, 'new');
    });

    test.each(['shown', 'put aside'])('goes with a reset while %s', async (where) => {
      const { user, pane, mux, shows, regenerate } = await setUp();
      await user.rename(pane, 'mine');
      await (where === 'shown' ? mux.name(pane, 'Generated') : regenerate(mux, 'Generated'));
      await mux.resetWindow(pane);
      await shows(pane, 'Generated');
      await mux.name(pane, null);
      await shows(pane, '');
    });
  });

  describe('servers', () => {
    test('with equal pane ids stay apart', async () => {
      const first = await setUp();
      const second = await setUp(first.sandbox, 'second');
      expect(second.pane).toBe(first.pane);
      await second.mux.name(second.pane, 'Second');
      await second.shows(second.pane, 'Second');
      await first.shows(first.pane, '');
    });

    test('are not mistaken for their successor at the same socket', async () => {
      const old = await setUp();
      expect(old.mux.isRunning()).toBe(true);
      await old.user.stop();
      const successor = await setUp(old.sandbox);
      expect([successor.location.address.socket, successor.pane]).toEqual([old.location.address.socket, old.pane]);
      expect(successor.location.address).not.toEqual(old.location.address);
      await old.mux.name(old.pane, 'Stale').catch(() => {});
      await expect.poll(() => old.mux.isRunning()).toBe(false);
      await successor.shows(successor.pane, '');
    });
  });
});
