import { expect, test } from 'vitest';
import { createSandbox } from '../helpers/scene.ts';
import { seesProc } from '../helpers/without-proc.ts';
import { inBubblewrap, inNeovim } from '../helpers/wrappers.ts';
import claude from './clis/claude.ts';
import codex from './clis/codex.ts';
import copilot from './clis/copilot.ts';
import gemini from './clis/gemini.ts';
import opencode from './clis/opencode.ts';
import { linkProgram } from './open-stage.ts';
import type { RealCli } from './real-cli.ts';
import { startSshd } from './sshd.ts';
import { createStage } from './stage.ts';

const PROMPT = 'The login page redirects in a loop after sign-in';
const OWN_TITLE = 'Sign-in redirect bug';
const ONLY_LINUX = 'bubblewrap needs /proc';
const SANDBOX = '--unshare-pid --proc /proc --new-session';

type Stage = Awaited<ReturnType<typeof createStage>>;

/** The watcher runs first, as with `watch` in the user's tmux config. None starts in a sandbox or over ssh. */
async function watchedStage(...clis: RealCli[]) {
  const stage = await createStage(...clis);
  await stage.sandbox.watch(stage.tmux.env());
  let turns: Promise<unknown> = Promise.resolve();
  stage.model.answer = async ({ tools, messages }) => {
    const text = JSON.stringify(messages);
    const isCodex = text.includes('Codex');
    // Each agent asks for its own title in its own way, and only OpenCode wants it as plain text.
    if (text.includes('title generator')) return { content: OWN_TITLE };
    const isForTitle = isCodex ? JSON.stringify(messages.at(-1)).includes('task title') : !tools?.length;
    if (isForTitle) return { content: JSON.stringify({ title: OWN_TITLE }) };
    return void (await turns);
  };
  /** A turn that is over at once would hardly show in the terminal title. */
  const holdTurnsUntil = (done: Promise<unknown>) => (turns = done);
  return { ...stage, holdTurnsUntil };
}

/** The far HOME has the agent and nothing of ours. */
async function startFar({ tmux, model, shows }: Stage, cli: RealCli) {
  const far = createSandbox();
  linkProgram(far, cli);
  Object.assign(far.env, cli.configure(far, model));
  await tmux.type('%0', await startSshd(far));
  await shows('%0', /far\$/);
  await tmux.type('%0', `clear; ${cli.command}`);
  await shows('%0', cli.ready);
}

test.for([
  ['Neovim', inNeovim, true],
  ['bubblewrap', inBubblewrap(SANDBOX), seesProc],
] as const)('Claude Code in %s', async ([, wrap, isPossible], { skip }) => {
  skip(!isPossible, ONLY_LINUX);
  const { sandbox, model, tmux, shows, named, waitFor, tab, submit, ask } = await watchedStage(claude);
  await tmux.type('%0', wrap('claude'));
  await shows('%0', claude.ready);
  model.title = 'Login redirect loop';
  await ask('%0', PROMPT);
  await named('%0', 'Login redirect loop');
  expect(await sandbox.cli(['doctor', '--no-provider'])).toMatchObject({ exitCode: 0 });

  await submit('%0', '/clear');
  await waitFor('%0', 'the title to go', async () => (await tab('%0'))?.title === null);
  model.title = 'Release notes';
  await ask('%0', 'Write the release notes for version two');
  await named('%0', 'Release notes');
  expect(model.titleRequests).toHaveLength(2);
  await submit('%0', '/exit');
  await waitFor('%0', 'the release', async () => !(await tab('%0')));
});

test('Claude Code in a bubblewrap with other files is not asked from outside, and shows its own title', async ({
  skip,
}) => {
  skip(!seesProc, ONLY_LINUX);
  const { model, tmux, shows, named, ask, submit } = await watchedStage(claude);
  await tmux.type('%0', inBubblewrap(`${SANDBOX} --dev /dev --tmpfs /var/tmp`)('claude'));
  await shows('%0', claude.ready);
  await ask('%0', PROMPT);
  await named('%0', OWN_TITLE);
  expect(model.titleRequests).toEqual([]);
  await submit('%0', '/exit');
  await named('%0', 'sh');
});

test('Codex in Neovim, through its shared daemon', async () => {
  const { tmux, shows, named, ask } = await watchedStage(codex);
  await tmux.type('%0', inNeovim('codex'));
  await shows('%0', codex.ready);
  await ask('%0', PROMPT);
  await named('%0', 'Model title');
});

test('Claude Code through a real sshd', async () => {
  const stage = await watchedStage();
  const { model, tmux, named, waitFor, tab, submit } = stage;
  await startFar(stage, claude);
  await waitFor('%0', 'the agent', async () => (await tab('%0'))?.agent === 'claude');
  const isAtWork = async () => (await tmux.format('%0', '#{@alera_state} #W')) === `working ${OWN_TITLE}`;
  await Promise.all([stage.holdTurnsUntil(waitFor('%0', 'the turn', isAtWork)), submit('%0', PROMPT)]);
  await waitFor('%0', 'its end', async () => (await tab('%0'))?.state === 'idle');

  await submit('%0', '/rename Billing export');
  await named('%0', 'Billing export');
  expect(await tmux.cli('%0', 'regenerate')).toMatchObject({ exitCode: 0, stdout: 'Billing export' });
  await submit('%0', '/exit');
  await named('%0', 'ssh');
  expect(await tab('%0')).toBeUndefined();
  expect(model.titleRequests).toEqual([]);
});

test.each([
  ['Codex', codex, OWN_TITLE, '/quit'],
  ['OpenCode', opencode, OWN_TITLE, '/exit'],
  ['Copilot', copilot, 'login page redirects', '/exit'],
  ['Gemini', gemini, undefined, '/quit'],
])('%s through a real sshd', async (_, cli, title, exit) => {
  const stage = await watchedStage();
  const { model, waitFor, tab, submit } = stage;
  await startFar(stage, cli);
  const isListed = async () => (await tab('%0'))?.agent === cli.agent;
  await Promise.all([stage.holdTurnsUntil(waitFor('%0', 'the agent', isListed)), submit('%0', PROMPT)]);
  await waitFor('%0', 'its title, at rest', async () => {
    const shown = await tab('%0');
    return model.heard(PROMPT) && shown?.state === 'idle' && (title ? shown.title?.includes(title) : !shown.title);
  });
  await submit('%0', exit);
  await waitFor('%0', 'the release', async () => !(await tab('%0')));
  expect(model.titleRequests).toEqual([]);
});
