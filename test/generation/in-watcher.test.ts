import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { FakeAgent } from '../helpers/fake-agent.ts';
import { createSandbox, createScene } from '../helpers/scene.ts';

const TASK = 'Fix the login redirect loop';

async function withClaude(env: Record<string, string> = {}) {
  const scene = await createScene();
  const { sandbox, tmux } = scene;
  const agent = await FakeAgent.launch(tmux, await tmux.newWindow(), { env });
  const nameItself = (name: string) => {
    const record = { sessionId: agent.session, nameSource: 'auto', name };
    sandbox.write(`.claude/sessions/${agent.pid}.json`, JSON.stringify(record));
  };
  return { ...scene, agent, nameItself, shown: () => expect.poll(() => scene.tab(agent.pane)) };
}

describe('after a failed attempt', () => {
  async function failed() {
    const scene = await withClaude();
    scene.provider.reply('');
    await scene.agent.start();
    await scene.agent.prompt(TASK);
    await scene.shown().toMatchObject({ status: 'failed', source: 'draft' });
    return scene;
  }

  test("the agent's own title replaces the draft when it comes, and the cause stays", async () => {
    const { tmux, agent, provider, nameItself, shown } = await failed();
    nameItself('Its own title');
    await shown().toMatchObject({ title: 'Its own title', error: expect.stringContaining('not a title') });
    expect(provider.calls()).toHaveLength(1);
    expect(await tmux.cli(agent.pane, 'regenerate')).toMatchObject({
      exitCode: 1,
      stderr: expect.stringContaining('not a title'),
    });
  });

  test('a restarted watcher takes it too', async () => {
    const { sandbox, nameItself, shown } = await failed();
    await sandbox.killWatcher();
    nameItself('Its own title');
    await sandbox.watch();
    await shown().toMatchObject({ title: 'Its own title' });
  });
});

describe("an agent that has left its project stays on the project's route", () => {
  const BEDROCK = JSON.stringify({ env: { CLAUDE_CODE_USE_BEDROCK: '1' } });

  test.each([
    ['first met after it moved', false, {}],
    ['first met after it moved, with no PWD', false, { PWD: '' }],
    ['seen at its start, with the PWD of another folder', true, { PWD: '/' }],
  ])('%s', async (_, isSeenAtStart, env) => {
    const { sandbox, tmux, provider, agent, nameItself, shown } = await withClaude(env);
    sandbox.write('project/.claude/settings.json', BEDROCK);
    if (isSeenAtStart) await agent.start();
    await agent.run('cd /');
    if (isSeenAtStart) {
      agent.session = 'second';
      await agent.event('SessionStart', { source: 'clear', cwd: '/' });
    }
    nameItself('Its own title');
    await agent.event('UserPromptSubmit', { prompt: TASK, cwd: '/' });
    await shown().toMatchObject({ agent: 'claude', status: 'idle' });
    await sandbox.killWatcher();
    await sandbox.watch();
    await agent.print(`> ${TASK}`);
    expect((await tmux.cli(agent.pane, 'regenerate')).stdout).toBe('Its own title');
    expect(provider.calls()).toEqual([]);
  });

  test('doctor names that obstacle, and advises no provider for all agents', async () => {
    const { sandbox, agent, nameItself } = await withClaude();
    await agent.start();
    nameItself('Its own title');
    const file = sandbox.write('project/.claude/settings.json', BEDROCK);
    const { stdout } = await sandbox.cli(['doctor']);
    expect(stdout).toMatch(/in pane %\d+, Claude Code cannot be asked: the project's settings/);
    expect(stdout).not.toContain('config set provider');
    rmSync(file);
    expect((await sandbox.cli(['doctor'])).stdout).toMatch(/it wrote a test title .* for pane/);
  });
});

test('with no session open, doctor says only what it has tried', async () => {
  const sandbox = createSandbox();
  sandbox.write(join(sandbox.bin, 'pi'), '#!/bin/sh\necho Login loop', 0o755);
  sandbox.write(join(sandbox.bin, 'opencode'), '#!/bin/sh\necho Unrecognized flag >&2; exit 1', 0o755);
  await sandbox.cli(['install', 'pi', 'opencode']);
  const { stdout } = await sandbox.cli(['doctor']);
  expect(stdout).toMatch(/provider pi.*it wrote a test title .* from this shell/);
  expect(stdout).toMatch(/provider opencode.*not tested with no session open: OpenCode 2 answers only while/);
  expect(stdout).not.toContain('config set provider');
});
