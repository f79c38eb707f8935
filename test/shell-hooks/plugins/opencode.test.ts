import { describe, expect, test } from 'vitest';
import { fakeOpenCode } from '../../helpers/fake-opencode.ts';
import { loadPlugin, paneFor } from '../../helpers/plugin.ts';
import { recording } from '../../helpers/recordings.ts';

type OpenCode = Awaited<ReturnType<typeof fakeOpenCode>>;

/** Plays a recording into the TUI of one pane. Returns the payloads of each step, by the step's description. */
async function replay(opencode: OpenCode, lines: ReturnType<typeof recording>, pane = '%0') {
  const { tui, sessions, create, prompt, emit, after } = opencode;
  const steps: [string, object[]][] = [];
  for (const { step, src, name, data, pane: from } of lines) {
    if (step) steps.push([step, []]);
    if (!data || (src === 'tui' && (name !== 'poll:route' || from !== pane))) continue;
    const id = data.sessionID ?? data.input?.sessionID;
    const session = id && (sessions.get(id) ?? create(id));
    const title = data.info?.title ?? data.title;
    if (title) session.title = title;
    if (name === 'poll:route') tui.onScreen = id;
    else if (name === 'session.forked') session.fork = {};
    else if (name.startsWith('hook:')) prompt(id, data.prompt?.text ?? data.parts[0].text);
    else if (name.startsWith('permission.')) session.asks = name === 'permission.asked';
    else if (name === 'session.status') session.busy = data.status.type === 'busy';
    else if (name.startsWith('session.execution.')) session.busy = name.endsWith('started');
    if (session) session.parentID ??= (data.info ?? data.lookup)?.parentID;
    emit(name, id);
    steps.at(-1)![1].push(...(await after(300)));
  }
  return steps;
}

describe.each([
  [1, 'opencode'],
  [2, 'opencode2'],
])('OpenCode %i', (version, folder) => {
  /** A conversation on screen whose first turn is over. */
  async function underWay() {
    const opencode = await fakeOpenCode(version);
    const session = opencode.create('a');
    opencode.prompt('a', 'Backfill the orders table');
    opencode.tui.onScreen = 'a';
    return { ...opencode, session, first: await opencode.after() };
  }

  test('the recorded conversations, through the watcher', async () => {
    const opencode = await fakeOpenCode(version);
    const names = ['two-prompts', 'permission', 'subagent', 'new-switch-fork'];
    const steps = await replay(
      opencode,
      names.flatMap((name) => recording(folder, name)),
    );
    opencode.close();
    const { deliver, provider } = await paneFor('opencode');
    const panes: Record<string, unknown> = {};
    for (const [step, payloads] of steps) panes[step] = await deliver(payloads);
    const first = { title: 'Task number 1', source: 'generated', state: 'idle' };
    expect(panes).toMatchObject({
      'start: opencode': { agent: 'opencode', title: null },
      'first prompt': first,
      'second prompt': first,
      'prompt that needs a permission': { ...first, state: 'waiting' },
      'allow once': first,
      'prompt that starts a sub-agent': first,
      '/new': { title: null },
      'first prompt of the new conversation': { title: 'Task number 2' },
      '(picked)': first,
      'prompt in the fork': first,
    });
    expect(provider.calls()).toHaveLength(2);
  });

  test("on a shared server, another pane's conversation is not ours", async () => {
    const opencode = await fakeOpenCode(version);
    const steps = await replay(opencode, recording(folder, 'shared-server'));
    expect(steps.flatMap(([, payloads]) => payloads)).toEqual([{ event: 'start', source: 'new' }]);
  });

  test('the prompt is what was typed, with the model that it went to, and nothing is sent twice', async () => {
    const { first, after } = await underWay();
    const route = { model: 'vendor/small', via: `version-${version}` };
    expect(first).toContainEqual({ event: 'prompt', session_id: 'a', prompt: 'Backfill the orders table', route });
    expect(await after(3000)).toEqual([]);
  });

  test.each([
    ['the login branch', 'Review the login branch'],
    ['', 'Review the uncommitted changes'],
  ])('a conversation that opens with /review %j has a prompt', async (input, prompt) => {
    const { create, tui, after } = await fakeOpenCode(version);
    const text = `You are a code reviewer. Your job is to review code.\n\n---\n\nInput: ${input}\n\n---\n\n## Determining What to Review`;
    create('a', { prompts: [{ text, created: Date.now(), isSubtask: version === 1 }] });
    tui.onScreen = 'a';
    expect(await after()).toContainEqual(expect.objectContaining({ event: 'prompt', prompt }));
  });

  test('an old conversation is a resume, and its prompts stay where they are', async () => {
    const { create, tui, after } = await fakeOpenCode(version);
    create('old', { created: 0, title: 'Derived', prompts: [{ text: 'Private words', created: 0 }] });
    tui.onScreen = 'old';
    const payloads = await after();
    expect(payloads[1]).toMatchObject({ event: 'start', source: 'resume', native_title: 'Derived' });
    expect(JSON.stringify(payloads)).not.toContain('Private');
  });

  test("the first title is OpenCode's, and a later one the user's", async () => {
    const { session, after } = await underWay();
    session.title = 'Derived';
    expect(await after()).toMatchObject([{ native_title: 'Derived' }]);
    session.title = 'My own name';
    expect(await after()).toMatchObject([{ session_name: 'My own name' }]);
  });

  test("a first title that comes long after the turn is the user's", async () => {
    const { session, after } = await underWay();
    await after(31_000);
    session.title = 'My own name';
    expect(await after()).toMatchObject([{ session_name: 'My own name' }]);
  });

  test('the tool shows while it works, and the reply afterwards', async () => {
    const { session, after } = await underWay();
    Object.assign(session, { busy: true, reply: { tool: 'read', input: { filePath: '/a/b.ts' }, text: 'Done' } });
    expect(await after()).toMatchObject([{ state: 'working', activity: 'read: b.ts' }]);
    session.busy = false;
    expect(await after()).toMatchObject([{ state: 'idle', activity: 'Done' }]);
  });

  test("a sub-agent's question makes the pane wait, and its page starts no conversation", async () => {
    const { create, prompt, emit, tui, after } = await underWay();
    create('child', { parentID: 'a', asks: true });
    prompt('child', 'Look for the loader');
    emit('permission.asked', 'child');
    expect(await after()).toMatchObject([{ session_id: 'a', state: 'waiting' }]);
    tui.onScreen = 'child';
    expect(await after()).toMatchObject([{ event: 'activity', session_id: 'child', parent_id: 'a' }]);
    tui.onScreen = 'a';
    expect(await after()).toMatchObject([{ event: 'activity', session_id: 'a' }]);
  });

  test('until a look-up tells the ancestry, a session is activity only', async () => {
    const { create, prompt, tui, after } = await fakeOpenCode(version);
    const answer = tui.lookUp;
    tui.lookUp = () => new Promise(() => {});
    create('a', { uncached: true });
    prompt('a', 'Backfill the orders table');
    tui.onScreen = 'a';
    expect((await after(4000)).slice(1)).toEqual([{ event: 'activity', session_id: 'a', child: true }]);
    expect(tui.lookUps).toBe(1);
    tui.lookUp = answer;
    expect((await after(2000)).slice(0, 2)).toMatchObject([{ event: 'start', source: 'new' }, { event: 'prompt' }]);
  });
});

test("a name that OpenCode 2's model gives with its tool is no rename", async () => {
  const { create, tui, after } = await fakeOpenCode(2);
  const session = create('a', { title: 'Derived' });
  tui.onScreen = 'a';
  await after();
  const code = 'await tools.opencode.session_rename({ title: "Orders, paginated" })';
  Object.assign(session, { title: 'Orders, paginated', reply: { tool: 'execute', input: { code } } });
  expect((await after())[0]).toMatchObject({ native_title: 'Orders, paginated' });
  session.title = 'My own name';
  expect(await after()).toMatchObject([{ session_name: 'My own name' }]);
});

test('an API of another shape throws nothing into OpenCode', async () => {
  const { plugin, sent } = await loadPlugin('opencode');
  await expect(plugin.tui({})).resolves.toBeUndefined();
  expect(plugin.setup({})()).toBeUndefined();
  expect(await sent()).toEqual([]);
});
