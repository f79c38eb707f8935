import { expect, onTestFinished, test, vi } from 'vitest';
import { processes } from '../../../src/system/processes.ts';
import { senderOf } from '../../../src/watcher/events/agent-event.ts';

test.each([[''], ['(sh)']])('a wrapper that is caught ending, as %j, is not taken for the agent', (command) => {
  const agent = { pid: 10, parent: 1, group: 10, argv: ['claude'] };
  const wrapper = { pid: 11, parent: 10, group: 10, argv: [command] };
  const inspect = vi.spyOn(processes, 'inspect');
  inspect.mockImplementation((pid) => [agent, wrapper].find((each) => each.pid === pid));
  onTestFinished(() => inspect.mockRestore());
  expect(senderOf({ caller: 11, job: 10 })).toBe(agent);
});
