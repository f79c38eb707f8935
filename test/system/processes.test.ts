import { existsSync } from 'node:fs';
import { expect, test } from 'vitest';
import { procTable } from '../../src/system/proc-table.ts';
import { psTable } from '../../src/system/ps-table.ts';
import { FakeAgent } from '../helpers/fake-agent.ts';
import { createSandbox } from '../helpers/scene.ts';
import { Tmux } from '../helpers/tmux.ts';

const routes = existsSync('/proc/self') ? { proc: procTable, ps: psTable } : { ps: psTable };

test.each(Object.entries(routes))('the %s route describes a process in a pane', async (_, table) => {
  const tmux = await Tmux.start(createSandbox());
  const agent = await FakeAgent.launch(tmux, '%0', {
    name: 'odd)name',
    args: ['--flag'],
    env: { ACCOUNT: 'two words' },
  });
  const [tty, shell] = (await tmux.format('%0', '#{pane_tty} #{pane_pid}')).split(' ');
  const info = table.inspect(agent.pid);
  expect(info).toMatchObject({ pid: agent.pid, parent: Number(shell), group: agent.pid, foreground: agent.pid, tty });
  expect(info?.argv.at(-1)).toBe('--flag');
  expect(table.environment(agent.pid)).toMatchObject({ ACCOUNT: 'two words', TMUX_PANE: '%0' });
  expect(table.inForeground().filter((process) => process.tty === tty)).toEqual([info]);
  expect(table.inspect(tmux.pid)?.tty).toBe('');
  await agent.kill();
  expect([table.inspect(agent.pid), table.environment(agent.pid)]).toEqual([undefined, undefined]);
});
