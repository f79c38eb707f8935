import { expect, test } from 'vitest';
import { Tmux } from '../../helpers/tmux.ts';
import { createHistoryScene } from '../../history/scene.ts';
import { attachedScene } from '../../ui/scene.ts';

const SHARING = {
  'grouped with a session that sorts first': ['new-session -d -s aside -t work'],
  'grouped with a session that sorts last': ['new-session -d -t work'],
  'linked into another session': ['new-session -d -s zoo', 'link-window -d -s work:1 -t zoo:7'],
};

test.each(Object.entries(SHARING))(
  'a window that is %s is listed and restored in its first one',
  async (_, commands) => {
    const { sandbox, tmux, converse } = await createHistoryScene();
    const pane = await tmux.newWindow();
    for (const command of commands) await tmux.run(...command.split(' '));
    await converse('Mend first bug', { pane });
    const places = async () => (await sandbox.tabs()).map(({ workspace, window }) => `${workspace}:${window}`);
    expect(await places()).toEqual(['work:1']);
    await tmux.run('rename-session', '-t', '=work', 'shop');
    await expect.poll(places).toEqual(['shop:1']);
    await tmux.kill();

    const again = await Tmux.start(sandbox);
    expect(await again.cli('%0', 'restore', '--yes')).toMatchObject({ exitCode: 0 });
    const titled = await again.run('list-panes', '-a', '-f', '#{@alera_title}', '-F', '#S: #{@alera_title}');
    expect(titled).toBe('shop: Mend first bug');
  },
);

test("a jump from a popup moves only its own terminal, though another shows the same session's windows", async () => {
  const { tmux, ui, cart } = await attachedScene();
  await tmux.run('new-session', '-d', '-s', 'second', '-t', 'work');
  const other = await tmux.attach();
  const shown = () => tmux.run('list-clients', '-F', '#S #{pane_id}');
  await expect.poll(shown).toBe('work %0\nsecond %0');

  await ui.keys('C-b', 'A');
  await ui.selects('Upgrade Postgres');
  await other.keys('-l', 'typed since');
  await expect.poll(other.screen).toContain('typed since');
  await ui.keys('G', 'Enter');
  await expect.poll(shown).toBe(`work ${cart.pane}\nsecond %0`);
});
