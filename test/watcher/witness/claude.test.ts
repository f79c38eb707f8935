import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { FakeAgent } from '../../helpers/fake-agent.ts';
import { recording } from '../../helpers/recordings.ts';
import { createScene } from '../../helpers/scene.ts';
import { Tmux } from '../../helpers/tmux.ts';

/** Claude's record of a process, with the fields that version 2.1.358 writes. */
async function claudeScene() {
  const scene = await createScene();
  const { sandbox, tmux } = scene;
  const record = (agent: FakeAgent, fields: object) => {
    const usual = {
      pid: agent.pid,
      sessionId: agent.session,
      kind: 'interactive',
      status: 'idle',
      statusUpdatedAt: Date.now(),
    };
    sandbox.write(`.claude/sessions/${agent.pid}.json`, JSON.stringify({ ...usual, ...fields }));
  };
  const shows = ({ pane }: FakeAgent, state: string) =>
    expect.poll(() => tmux.format(pane, '#{@alera_state}')).toBe(state);
  const titled = ({ pane }: FakeAgent, title: string) => expect.poll(() => tmux.title(pane)).toBe(title);
  return { ...scene, record, shows, titled };
}

const dialog = () => recording('claude', 'permission').find((each) => each.hook_event_name === 'PermissionRequest');

test('Esc in a turn, Esc on a dialog and an approval, which fire no hook, all show', async () => {
  const { titledAgent, record, shows } = await claudeScene();
  const agent = await titledAgent('Login loop');
  await shows(agent, 'working');
  record(agent, { status: 'idle' });
  await shows(agent, 'idle');
  for (const [status, state] of [
    ['idle', 'idle'],
    ['busy', 'working'],
  ] as const) {
    await agent.prompt('Run it');
    record(agent, { status: 'waiting', waitingFor: 'permission prompt' });
    await agent.send({ ...dialog(), session_id: agent.session });
    await shows(agent, 'waiting');
    record(agent, { status });
    await shows(agent, state);
  }
});

test('an error from the model ends the turn', async () => {
  const { titledAgent, shows } = await claudeScene();
  const agent = await titledAgent('Login loop');
  await agent.event('StopFailure', { error: 'invalid_request' });
  await shows(agent, 'idle');
});

test("a sub-agent's tools do not hide an open dialog", async () => {
  const { tmux, tab, titledAgent } = await claudeScene();
  const agent = await titledAgent('Login loop');
  await agent.send({ ...dialog(), session_id: agent.session });
  await agent.event('PreToolUse', { agent_id: 'a1', tool_name: 'Read', tool_input: { file_path: '/a/b.ts' } });
  expect(await tab(agent.pane)).toMatchObject({ state: 'waiting', activity: 'Read: b.ts' });
  await tmux.cli('%0', 'next');
  expect(await tmux.format(agent.pane, '#{window_active}')).toBe('1');
});

test('after a restart the state is the stored one, or what the record says by then', async () => {
  const { sandbox, tab, titledAgent, record, shows } = await claudeScene();
  const [plain, recorded] = [await titledAgent('No record'), await titledAgent('With a record')];
  for (const agent of [plain, recorded]) await agent.send({ ...dialog(), session_id: agent.session });
  const { stateSince } = (await tab(plain.pane))!;
  await sandbox.killWatcher();
  record(recorded, { status: 'busy' });
  await sandbox.watch();
  expect(await tab(plain.pane)).toMatchObject({ state: 'waiting', stateSince });
  await shows(recorded, 'working');
});

async function renamedAndReset() {
  const scene = await claudeScene();
  const agent = await scene.titledAgent('Login loop');
  const named = { name: 'mine', nameSource: 'user', nameSince: Date.now() };
  scene.record(agent, named);
  await scene.titled(agent, 'mine');
  await scene.tmux.cli(agent.pane, 'reset');
  return { ...scene, agent, named };
}

test('/rename shows at once, and a name that the record only carries on is no rename', async () => {
  const { agent, named, tab, record, shows } = await renamedAndReset();
  await agent.start('resume');
  record(agent, { ...named, sessionSince: Date.now(), status: 'waiting' });
  await shows(agent, 'waiting');
  expect(await tab(agent.pane)).toMatchObject({ title: null });
});

test('a name that was reset stays away when the record shows /clear before its hook does', async () => {
  const { agent, named, tab, record, shows, titled } = await renamedAndReset();
  agent.session = 'next';
  record(agent, { ...named, sessionSince: Date.now() });
  await shows(agent, 'idle');
  await titled(agent, '');
  await agent.event('SessionStart', { source: 'clear', session_title: 'mine' });
  expect(await tab(agent.pane)).toMatchObject({ title: null });
});

test.each([
  ['startup', 'billing-work', 'billing-work'],
  ['clear', 'Renamed just before', 'Renamed just before'],
  ['fork', 'Fix the login loop (Branch)', 'Login loop'],
])('a start (%s) with the name %j shows %j', async (source, name, title) => {
  const { tab, titledAgent } = await claudeScene();
  const agent = await titledAgent('Login loop');
  agent.session = 'next';
  await agent.event('SessionStart', { source, session_title: name });
  await agent.prompt('Write the release notes');
  expect(await tab(agent.pane)).toMatchObject({ title });
});

test("a background worker's conversation is followed in the pane that attaches to it", async () => {
  const { sandbox, tmux, provider, titledAgent, record, shows, titled } = await claudeScene();
  const first = await titledAgent('Login loop');
  await first.kill();
  // Like the real worker, it has a terminal that is no pane of this server.
  const elsewhere = await Tmux.start(sandbox, { name: 'daemon' });
  const worker = await FakeAgent.launch(elsewhere, '%0', { args: ['--bg-spare'] });
  const send = (event: string, fields: object) =>
    worker.send(worker.payload(event, fields), { env: { CLAUDE_CODE_SESSION_ATTENDED: '0', TMUX: '', TMUX_PANE: '' } });
  const dispatch = {
    sessionId: worker.session,
    launch: { sessionId: `/projects/a/${first.session}.jsonl`, fork: true },
  };
  sandbox.write('.claude/daemon/roster.json', JSON.stringify({ workers: { abcd1234: { dispatch } } }));
  record(worker, { kind: 'bg', jobId: 'abcd1234', unwatched: true });
  await send('SessionStart', { source: 'fork' });
  expect(await sandbox.tabs()).toEqual([]);

  const viewer = await FakeAgent.launch(tmux, await tmux.newWindow(), { args: ['attach', 'abcd1234'] });
  const entry = { gestureId: 'g', surface: 'bg_cli', pid: viewer.pid };
  sandbox.write('.claude/daemon/attach-journal/g.json', JSON.stringify(entry));
  record(worker, { kind: 'bg', jobId: 'abcd1234', status: 'busy' });
  await titled(viewer, 'Login loop');
  await shows(viewer, 'working');

  worker.session = 'after clear';
  record(worker, {
    kind: 'bg',
    jobId: 'abcd1234',
    name: 'Old own title',
    nameSource: 'auto',
    nameSince: 1,
    sessionSince: 2,
  });
  await send('SessionStart', { source: 'clear' });
  await send('UserPromptSubmit', { prompt: 'Write the release notes' });
  await titled(viewer, 'Write the release notes');
  rmSync(join(sandbox.home, '.claude/daemon/attach-journal/g.json'));
  expect(provider.calls()).toHaveLength(1);
});

test('a spare worker that has just started is not taken for the one that a pane returns to', async () => {
  const { sandbox, titledAgent, record, shows, tab } = await claudeScene();
  const viewer = await titledAgent('Login loop');
  const elsewhere = await Tmux.start(sandbox, { name: 'daemon' });
  const worker = await FakeAgent.launch(elsewhere, '%0', { args: ['--bg-spare'] });
  const spare = await FakeAgent.launch(elsewhere, await elsewhere.newWindow(), { args: ['--bg-spare'] });
  const dispatch = { sessionId: worker.session, launch: { sessionId: `/projects/a/${viewer.session}.jsonl` } };
  sandbox.write('.claude/daemon/roster.json', JSON.stringify({ workers: { abcd1234: { dispatch } } }));
  record(worker, { kind: 'bg', jobId: 'abcd1234', unwatched: true });
  record(spare, { kind: 'bg', jobId: 'ef567890', spare: true });
  const entry = { gestureId: 'g', surface: 'fleet', pid: viewer.pid };
  sandbox.write('.claude/daemon/attach-journal/g.json', JSON.stringify(entry));
  record(viewer, { parkedJobId: 'abcd1234' });
  await shows(viewer, 'idle');

  record(worker, { kind: 'bg', jobId: 'abcd1234', status: 'waiting' });
  await shows(viewer, 'waiting');
  expect(await tab(viewer.pane)).toMatchObject({ title: 'Login loop' });
});

test("a teammate is titled from its lead's message, and its transcript shows an interrupt", async () => {
  const { sandbox, tmux, provider, shows, titled } = await claudeScene();
  const agent = await FakeAgent.launch(tmux, '%0', { args: ['--agent-name', 'scout', '--team-name', 'crew'] });
  const said = (content: string) =>
    `${JSON.stringify({ type: 'user', message: { content }, timestamp: new Date().toISOString() })}\n`;
  const transcript_path = join(sandbox.home, '.claude/projects/a/teammate.jsonl');
  const env = { CLAUDE_CODE_SESSION_ATTENDED: '0', CLAUDE_CODE_ENTRYPOINT: 'cli' };
  await agent.send(agent.payload('SessionStart', { source: 'startup', transcript_path }), { env });
  await shows(agent, 'idle');
  const task = said('<teammate-message teammate_id="team-lead">\nLook for the config loader\n</teammate-message>');
  sandbox.write(transcript_path, task);
  await titled(agent, 'Model title');
  await shows(agent, 'working');
  expect((await provider.call(1)).request).toContain('config loader');
  sandbox.write(transcript_path, task + said('[Request interrupted by user]'));
  await shows(agent, 'idle');
});
