import { readFileSync, utimesSync } from 'node:fs';
import { expect, test } from 'vitest';
import { pidExists } from '../../src/system/processes.ts';
import type { FakeAgent } from '../helpers/fake-agent.ts';
import { until, whileStopped } from '../helpers/wait.ts';
import { createHistoryScene } from './scene.ts';

/** Waits until its shell has collected it, as until then the watcher's quick check still finds the pid. */
async function end(agent: FakeAgent) {
  await agent.kill();
  await until('its pid to be free', () => !pidExists(agent.pid));
}

async function createShutdownScene() {
  const scene = await createHistoryScene();
  const { sandbox, tmux, history } = scene;

  /** Dates the last key that the pane has read. One that is still to come stays recent however slow the machine is. */
  async function lastKey({ pane }: FakeAgent, when: 'long ago' | 'just now') {
    const time = new Date(Date.now() + (when === 'long ago' ? -600_000 : 600_000));
    utimesSync(await tmux.format(pane, '#{pane_tty}'), time, new Date());
  }

  /** Ends the pane's shell and its agent, as systemd does. */
  async function endProcessesOf(agent: FakeAgent) {
    const shell = Number(await tmux.format(agent.pane, '#{pane_pid}'));
    await end(agent);
    process.kill(shell, 'SIGKILL');
    const panes = async () => (await tmux.run('list-panes', '-a', '-F', '#{pane_id}')).split('\n');
    await until('the pane to close', async () => !(await panes()).includes(agent.pane));
  }

  /** The watcher sees what has ended so far, and then tmux ends. */
  async function offeredAfterTmuxEnds() {
    await history();
    await tmux.kill();
    const { stdout } = await sandbox.cli(['restore']);
    return stdout.match(/Mend.*/g)?.sort() ?? [];
  }

  return { ...scene, lastKey, endProcessesOf, offeredAfterTmuxEnds };
}

test('an agent that ended shortly before tmux is offered if nobody was typing in it', async () => {
  const { tmux, converse, history, lastKey, offeredAfterTmuxEnds } = await createShutdownScene();
  const [signalled, closed] = [await converse('Mend signalled agent'), await converse('Mend closed window')];
  for (const agent of [signalled, closed]) await lastKey(agent, 'long ago');
  await tmux.run('kill-window', '-t', closed.pane);
  await expect.poll(() => history('Mend closed window').then(([entry]) => entry?.tabId)).toBeNull();
  await signalled.event('SessionEnd', { reason: 'other' });
  await end(signalled);
  expect(await offeredAfterTmuxEnds()).toEqual(['Mend signalled agent']);
});

test('one that the user quit by keys or left for another conversation is not, even without a word from it', async () => {
  const { converse, lastKey, provider, history, offeredAfterTmuxEnds } = await createShutdownScene();
  const [quit, cleared] = [await converse('Mend quit agent'), await converse('Mend cleared conversation')];
  await lastKey(quit, 'just now');
  await lastKey(cleared, 'long ago');
  provider.reply('Mend next task');
  await cleared.start('clear');
  await cleared.prompt('Shrink the avatar uploads');
  await expect.poll(history).toContainEqual(expect.objectContaining({ title: 'Mend next task' }));
  await end(quit);
  expect(await offeredAfterTmuxEnds()).toEqual(['Mend next task']);
});

test.each(['agents', 'agents and their shells'])(
  'when the watcher ends first and then all %s, the next watcher takes that for a shutdown',
  async (ended) => {
    const { sandbox, converse, lastKey, endProcessesOf, offeredAfterTmuxEnds } = await createShutdownScene();
    const agents = [await converse('Mend first bug'), await converse('Mend second bug')];
    await sandbox.killWatcher();
    for (const agent of agents) {
      await lastKey(agent, 'just now');
      await (ended === 'agents' ? end(agent) : endProcessesOf(agent));
    }
    expect(await offeredAfterTmuxEnds()).toEqual(['Mend first bug', 'Mend second bug']);
  },
);

test('windows that the user closed together are not offered, though no agent was left', async () => {
  const { sandbox, tmux, converse, offeredAfterTmuxEnds } = await createShutdownScene();
  const agents = [await converse('Mend first bug'), await converse('Mend second bug')];
  await sandbox.killWatcher();
  for (const { pane } of agents) await tmux.run('kill-window', '-t', pane);
  expect(await offeredAfterTmuxEnds()).toEqual([]);
});

test('an agent that was killed while the others went on is not offered', async () => {
  const { sandbox, converse, lastKey, offeredAfterTmuxEnds } = await createShutdownScene();
  const killed = await converse('Mend killed agent');
  await converse('Mend open agent');
  await lastKey(killed, 'long ago');
  await end(killed);
  const lines = () => readFileSync(sandbox.state.history, 'utf8').split('\n');
  const isSettled = () =>
    !lines()
      .findLast((line) => line.includes(killed.session))
      ?.includes('"seat"');
  await until('the others to outlive it', isSettled, 30_000);
  expect(await offeredAfterTmuxEnds()).toEqual(['Mend open agent']);
});

test("Claude's word that the user quit counts also if it is read only after tmux has ended", async () => {
  const { sandbox, tmux, converse } = await createShutdownScene();
  const quit = await converse('Mend quit agent');
  await converse('Mend open agent');
  const watcher = (await sandbox.watcherPid())!;
  await whileStopped(watcher, async () => {
    await quit.event('SessionEnd', { reason: 'prompt_input_exit' });
    await tmux.kill();
  });
  expect((await sandbox.cli(['restore'])).stdout.match(/Mend.*/g)).toEqual(['Mend open agent']);
});
