import { appendFileSync, existsSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { screenStyleOf } from '../../../src/agents/index.ts';
import { cleanScreen } from '../../../src/title/screen/clean.ts';
import { FakeAgent, noTerminal } from '../../helpers/fake-agent.ts';
import { FakeProvider } from '../../helpers/fake-provider.ts';
import { recording } from '../../helpers/recordings.ts';
import { createScene } from '../../helpers/scene.ts';

/** One run of version 0.177.4. Each step has what it wrote to its files, its title, its hooks and its screen. */
const STEPS = recording('codex', 'witnessed');
const INDEX = 'session_index.jsonl';
const stepNamed = (name: string) => STEPS.find(({ step }) => step === name);
const [FIRST_ID, SECOND_ID] = ['prompt', 'second thread'].map((name) => stepNamed(name).hooks[0].session_id);

async function codexScene({ hasDaemon = true, config = '' } = {}) {
  const scene = await createScene();
  const { sandbox, tmux } = scene;
  const provider = new FakeProvider(sandbox, 'codex');
  const configure = (text: string) => sandbox.write('.codex/config.toml', `model_provider = "stand-in"\n${text}`);
  configure(config);
  const launch = async (...args: string[]) => FakeAgent.launch(tmux, await tmux.newWindow(), { name: 'codex', args });
  const agent = await launch();
  const daemon =
    hasDaemon && (await FakeAgent.launch(noTerminal(sandbox), '', { name: 'codex', args: ['app-server'] }));

  const setTitle = (title: string, where = agent) => where.print(`\x1b]0;${title}\x07`);
  function append(file: string, entries: object[], now = new Date()) {
    const path = join(sandbox.home, '.codex', file);
    if (!existsSync(path)) sandbox.write(path, '');
    const lines = entries.map((entry) => `${JSON.stringify(entry)}\n`).join('');
    appendFileSync(path, lines.replace(/(?<="(timestamp|updated_at)":")[^"]+/g, now.toISOString()));
  }
  function writeFiles(name: string) {
    const step = JSON.parse(JSON.stringify(stepNamed(name)).replaceAll('/home/user', sandbox.home));
    const now = new Date();
    for (const [file, text] of Object.entries<string>(step.write)) sandbox.write(join('.codex', file), text);
    // Codex names a thread only once it has a transcript. A name that comes before that is the user's.
    const { [INDEX]: names, ...transcripts } = step.append;
    for (const [file, entries] of Object.entries<object[]>(transcripts)) append(file, entries, now);
    if (names) append(INDEX, names, now);
    return step;
  }
  async function play(name: string) {
    const step = writeFiles(name);
    await agent.print(`\x1b[2J\x1b[H${step.screen}`);
    if (!config.includes('terminal_title = []')) await setTitle(step.title);
    for (const payload of step.hooks) await (daemon || agent).send(payload);
  }
  const shows = (expected: string, { pane } = agent) =>
    expect.poll(() => tmux.format(pane, '#{@alera_state}|#{@alera_title}')).toBe(expected);
  /** Plays each step, and waits for the state and title beside it. */
  async function follows(...steps: [name: string, expected: string][]) {
    for (const [name, expected] of steps) {
      provider.reply(expected.replace(/^\w+\|/, '') || 'Unasked');
      await play(name);
      await shows(expected);
    }
  }
  await play('launch');
  await follows(['prompt', 'idle|Login loop']);
  return { ...scene, provider, agent, configure, launch, setTitle, append, writeFiles, play, shows, follows };
}

describe.each([
  ['its daemon', true],
  ['--no-daemon', false],
])('with %s', (_, hasDaemon) => {
  test('an approval, a refusal, Esc and an error all show, also across a restart of the watcher', async () => {
    const { sandbox, play, shows, follows } = await codexScene({ hasDaemon });
    await follows(
      ['dialog', 'waiting|Login loop'],
      ['approve', 'working|Login loop'],
      ['command ends', 'idle|Login loop'],
      ['second dialog', 'waiting|Login loop'],
      ['refuse', 'idle|Login loop'],
      ['slow prompt', 'working|Login loop'],
      ['Esc', 'idle|Login loop'],
      ['failing prompt', 'working|Login loop'],
    );
    await sandbox.killWatcher();
    await play('error');
    await sandbox.watch();
    await shows('idle|Login loop');
  });

  test('/clear, /resume and /rename show with no prompt', async () => {
    const { provider, follows } = await codexScene({ hasDaemon });
    await follows(
      ['/clear', 'idle|'],
      ['second thread', 'idle|Release notes'],
      ['/resume', 'idle|Login loop'],
      ['/rename', 'idle|Mine | for good'],
    );
    expect(provider.calls()).toHaveLength(2);
  });

  test('a goal, a review and an approved plan are titled by their subject, and a side chat changes nothing', async () => {
    const { provider, setTitle, play, shows, follows } = await codexScene({ hasDaemon });
    await follows(
      ['/new', 'idle|'],
      ['/goal', 'working|The goal'],
      ['goal paused', 'idle|The goal'],
      ['/clear after the goal', 'idle|'],
      ['/review', 'working|The review'],
      ['review ends', 'idle|The review'],
      ['/clear after the review', 'idle|'],
      ['/plan', 'idle|Planning'],
      ['implement', 'idle|The plan'],
    );
    const subjects = ['orders table', 'payment retries', 'faster avatars', 'avatar thumbnails'];
    for (const [index, subject] of subjects.entries())
      expect((await provider.call(index + 2)).request).toContain(subject);
    await play('/side');
    await setTitle('[ ! ] Action Required | Side question | project');
    await shows('waiting|The plan');
  });

  test('with no terminal title, the files tell an error, /clear and /resume', async () => {
    const { follows } = await codexScene({ hasDaemon, config: '[tui]\nterminal_title = []' });
    await follows(
      ['failing prompt', 'working|Login loop'],
      ['error', 'idle|Login loop'],
      ['/clear', 'idle|'],
      ['second thread', 'idle|Release notes'],
      // The thread was still loaded, so no file tells which one it is.
      ['/resume', 'idle|'],
    );
  });
});

test('a name that is in the index before it is in the title does not bring back the thread that was left', async () => {
  const { agent, tab, setTitle, writeFiles, shows, follows } = await codexScene({ hasDaemon: false });
  await follows(
    ['/new', 'idle|'],
    ['/goal', 'working|The goal'],
    ['goal paused', 'idle|The goal'],
    ['/clear after the goal', 'idle|'],
  );
  const { conversationId } = (await tab(agent.pane))!;
  writeFiles('/review');
  // A title that never follows is given up on, and the pane then counts as an empty page.
  await expect.poll(async () => (await tab(agent.pane))?.conversationId).not.toBe(conversationId);
  await setTitle('⠸ project');
  await shows('working|');
  await setTitle('project');
  await shows('idle|');
  await setTitle('⠸ Retry check | project');
  await expect.poll(() => tab(agent.pane)).toMatchObject({ conversationId });
});

test('a name that is given straight before /clear stays with its thread', async () => {
  const { sandbox, agent, launch, setTitle, play, shows } = await codexScene();
  await play('/rename');
  await play('/new');
  await shows('idle|Mine | for good');
  await agent.kill();
  await sandbox.cli(['install', 'codex']);
  const fresh = await launch('resume', FIRST_ID);
  await setTitle('Mine | for good | project', fresh);
  sandbox.write(`.codex/thread-writer-locks/${FIRST_ID}.lock`, '');
  await shows('idle|Mine | for good', fresh);
});

test('a fresh pane is followed from its launch. Of two threads with one name, only the command line tells which', async () => {
  const { sandbox, launch, setTitle, append, shows, follows } = await codexScene();
  await sandbox.cli(['install', 'codex']);
  await follows(['/clear', 'idle|'], ['second thread', 'idle|Release notes'], ['/new', 'idle|']);
  const resumes = async (...args: string[]) => {
    const fresh = await launch('resume', ...args);
    await setTitle('Login redirects | project', fresh);
    sandbox.write('.codex/thread-writer-locks/.coordination.lock', '');
    return fresh;
  };
  const first = await resumes('--last');
  await shows('idle|Login loop', first);
  await first.kill();

  append(INDEX, [{ id: 'a-twin', thread_name: 'Login redirects', updated_at: 'now' }]);
  for (const id of [FIRST_ID, SECOND_ID]) rmSync(join(sandbox.home, `.codex/thread-writer-locks/${id}.lock`));
  await shows('idle|Login loop', await resumes(FIRST_ID));
  const unsure = await resumes();
  await setTitle('Release notes | project', unsure);
  await shows('idle|Release notes', unsure);
  await setTitle('Login redirects | project', unsure);
  await shows('idle|', unsure);
});

test.each([
  [
    '["project-name", "git-branch", "thread-name", "activity"]',
    'project | main | Release notes',
    'project | main | Login redirects ⠹',
  ],
  ['["activity", "thread-id"]', `${SECOND_ID.slice(0, 29)}...`, `⠹ ${FIRST_ID.slice(0, 29)}...`],
])('terminal_title = %s is read too', async (items, second, first) => {
  const { configure, setTitle, append, shows, follows } = await codexScene();
  await follows(['/clear', 'idle|'], ['second thread', 'idle|Release notes']);
  await setTitle(second);
  configure(`[tui]\nterminal_title = ${items}`);
  append(
    Object.keys(stepNamed('slow prompt').append)[0]!,
    Object.values<object[]>(stepNamed('slow prompt').append)[0]!,
  );
  await setTitle(first);
  await shows('working|Login loop');
});

test.each(STEPS.map(({ step }) => step))('after "%s", none of the interface is left in the pane output', (name) => {
  expect(cleanScreen(stepNamed(name).screen, screenStyleOf('codex'))).not.toMatch(
    /OpenAI Codex|~\/project|Tip:|GPT-|for agents|Ask Codex/,
  );
});

test('the banner, the logo and a tip that wraps go, and the conversation stays', () => {
  const screen = [
    '  >_ OpenAI Codex (v0.177.4)\n     ~/my project\n\n     ⢀⣾⣿⣿⡿⠛⠋',
    '› Fix the loop\n  Tip: it is in auth.ts',
    '• All done.\n  └ Tip: Use /title to choose what appears in your\n    terminal’s title.',
    '  GPT-5.5 default · /srv/project · Own title',
  ];
  expect(cleanScreen(screen.join('\n\n'), screenStyleOf('codex'))).toBe(
    '> Fix the loop\n> Tip: it is in auth.ts\nAll done.',
  );
});

test('a new watcher reads the record once a stalled tmux answers again', async () => {
  const { sandbox, tmux, writeFiles, shows } = await codexScene({ hasDaemon: false });
  await sandbox.killWatcher();
  writeFiles('/rename');
  await tmux.whileStalled(async () => {
    await sandbox.watch();
    await expect.poll(() => sandbox.log()).toContain('cannot read a terminal title');
  });
  await shows('idle|Mine | for good');
});
