import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import which from 'which';
import { fillTemplate } from '../../src/setup/managed/templates.ts';
import { createSandbox } from '../helpers/scene.ts';
import { Tmux } from '../helpers/tmux.ts';
import { until } from '../helpers/wait.ts';

// Where these name a program, a file and a folder, they are tested too.
const { ALERA_TEST_OLD_BASH: oldBash, ALERA_TEST_BASH_PREEXEC: preexec, ALERA_TEST_OH_MY_ZSH: ohMyZsh } = process.env;
const starship = which.sync('starship', { nothrow: true });

const RC = { bash: '.bashrc', zsh: '.zshrc', fish: '.config/fish/config.fish' };
type Kind = keyof typeof RC;
const bashes = [
  { kind: 'bash' as Kind, program: 'bash' },
  ...(oldBash ? [{ kind: 'bash' as Kind, program: oldBash }] : []),
];
const shells = [...bashes, { kind: 'zsh' as Kind, program: 'zsh' }, { kind: 'fish' as Kind, program: 'fish' }];

/** A real interactive shell whose hook only records its calls. */
async function startShell(kind: Kind, program: string, { before = '', after = '', env = '' } = {}) {
  const sandbox = createSandbox();
  const log = sandbox.write('calls', '');
  const hook = sandbox.write("it's here/hook", `#!/bin/sh\necho "$1 $2 $(cat)" >>${log}\n`, 0o700);
  for (const name of ['aider', 'goose', 'npx', 'uvx', 'python3', 'make', 'pnpm', 'timeout']) {
    sandbox.write(
      join(sandbox.bin, name),
      '#!/bin/sh\n[ "$1" != ask ] || { echo ready; read -r _ </dev/tty; }\nexit 7\n',
      0o700,
    );
  }
  const file = sandbox.write(
    `shell.${kind}`,
    fillTemplate(`shell.${kind}`, { HOOK: hook, AGENT_COMMANDS: 'aider goose' }),
  );
  sandbox.write(RC[kind], `${before}\nsource ${file}\n${after}\n`);
  // Or fish would start a program in the background to fill it.
  sandbox.write('.local/share/fish/generated_completions/none', '');
  const tmux = await Tmux.start(sandbox);
  const pane = await tmux.newWindow(`exec env ${env} ${program}`);

  let marks = 0;
  async function settle() {
    const mark = join(sandbox.root, `mark-${marks++}`);
    await tmux.type(pane, `echo >${mark}`);
    await until('the shell', () => existsSync(mark));
  }
  /** The hook's calls for one line. */
  async function run(line: string) {
    sandbox.write(log, '');
    await tmux.type(pane, line);
    await settle();
    // Bash 3.2 runs its trap twice for `command NAME`, and a repeated launch changes nothing.
    return [...new Set(readFileSync(log, 'utf8').split('\n').filter(Boolean))];
  }
  const read = (name: string) => readFileSync(join(sandbox.home, name), 'utf8').trim();
  // Or it would write its history and caches while the folder is being removed.
  const pid = Number(await tmux.format(pane, '#{pane_pid}'));
  sandbox.onDispose(() => process.kill(pid, 'SIGKILL'));
  return { pid, sandbox, tmux, pane, file, hook, run, read, settle, screen: () => tmux.screen(pane) };
}

const PLAIN = '{"plain":true}';
const RAN = [expect.toBeOneOf(['aider launch {}', `aider launch ${PLAIN}`]), 'aider exit {}'];

describe.each(shells)('$program', ({ kind, program }) => {
  const status = kind === 'fish' ? '$status' : '$?';

  test('sees an agent behind what people put before it, and sends only its name', async () => {
    const { run, sandbox, screen } = await startShell(kind, program, { after: "alias ai='aider --dark-mode'" });
    for (const line of [
      'aider --message "a private task"',
      'MODEL=x KEY="two words" aider',
      'env -u HOME MODEL=x aider',
      'command aider',
      `${sandbox.bin}/aider`,
      "'aider'",
      'ai',
      'cd . && aider',
      'npx -y aider@latest',
      'uvx --from aider-chat aider',
      'uvx aider-chat',
      'uvx -p 3.12 aider-chat',
      'pnpm dlx @scope/aider-cli',
      'timeout 2h aider',
      'python3 -m aider',
    ]) {
      expect(await run(line), line).toEqual(RAN);
    }
    // Only bash reports each command as it starts.
    const launch = kind === 'bash' ? PLAIN : '{"queued":true}';
    expect(await run('make; goose')).toEqual([`goose launch ${launch}`, 'goose exit {}']);
    expect(await screen()).not.toContain('alera_titles');
  });

  test("says when an agent gets exactly the shell's environment", async () => {
    const { run } = await startShell(kind, program);
    expect(await run('aider --dark-mode')).toContain(`aider launch ${PLAIN}`);
    for (const line of ['MODEL=x aider', 'env MODEL=x aider', 'npx aider'])
      expect(await run(line), line).toContain('aider launch {}');
    for (const line of ['aider; MODEL=x aider', 'aider || MODEL=x aider'])
      expect(
        (await run(line)).findLast((event) => event.includes('launch')),
        line,
      ).toBe('aider launch {}');
    expect(await run('aider "this; that & more"')).toContain(`aider launch ${PLAIN}`);
    await run(kind === 'fish' ? 'function aider; command aider; end' : 'aider() { command aider; }');
    expect(await run('aider')).toContain('aider launch {}');
  });

  test('is silent for other commands', async () => {
    const { run, screen } = await startShell(kind, program);
    for (const line of [
      'echo aider',
      'make aider',
      'command -v aider',
      'echo "x; aider"',
      'aider-lint',
      'echo *',
      '',
    ]) {
      expect(await run(line), line).toEqual([]);
    }
    expect(await screen()).not.toContain('alera_titles');
  });

  test('leaves the terminal to an agent in a pipeline', async () => {
    const { tmux, pane, screen, settle, read } = await startShell(kind, program);
    await tmux.type(pane, `echo x | aider ask; echo ${status} >~/status`);
    await expect.poll(screen).toContain('ready');
    await tmux.keys(pane, 'Enter');
    await settle();
    expect(read('status')).toBe('7');
  });

  test.runIf(existsSync('/proc/self'))('starts no process for an ordinary command', async () => {
    const after = kind === 'fish' ? 'function fish_prompt; end; function fish_title; end' : '';
    const { pid, run } = await startShell(kind, program, { after });
    // Every child that has ended adds its page faults to this count.
    const childFaults = () => readFileSync(`/proc/${pid}/stat`, 'utf8').split(' ')[10];
    await run('true');
    const before = childFaults();
    await run('true one two && echo three');
    expect(childFaults()).toBe(before);
    await run('aider');
    expect(childFaults()).not.toBe(before);
  });

  test('keeps the exit status, can be read twice, and does without its hook', async () => {
    const { run, read, file, hook, tmux, pane, screen } = await startShell(kind, program);
    await run(`source ${file}`);
    await tmux.type(pane, 'aider');
    await run(`echo ${status} >~/status`);
    expect(read('status')).toBe('7');
    await run('aider');
    expect(read('calls').split('\n')).toEqual(RAN);
    await run(`rm "${hook}"; clear`);
    expect(await run('aider')).toEqual([]);
    expect(await screen()).not.toMatch(/hook|not found/);
  });

  test('does nothing outside a multiplexer', async () => {
    const { run } = await startShell(kind, program, { env: '-u TMUX' });
    expect(await run('aider')).toEqual([]);
  });

  test.runIf(starship).each(['before', 'after'])('works with starship %s it', async (order) => {
    const init =
      kind === 'fish' ? `${starship} init fish | source` : `eval "$(${starship} init ${kind} --print-full-init)"`;
    const { sandbox, run, screen } = await startShell(kind, program, { [order]: init });
    sandbox.write(
      '.config/starship.toml',
      "format='$status$cmd_duration> '\nstatus={disabled=false,format='=$status'}\ncmd_duration={min_time=0,format=' timed'}",
    );
    await run('true');
    expect(await run('aider')).toEqual(RAN);
    expect(await screen()).toContain('=7 timed>');
  });
});

describe.each(bashes)('$program', ({ kind, program }) => {
  const theirs = `trap 'echo "$? $_ $BASH_COMMAND" >>~/trap' DEBUG
    prompt() { echo "$?" >>~/prompt; }; PROMPT_COMMAND="\${PROMPT_COMMAND:+$PROMPT_COMMAND; }prompt"`;

  test.each(['before', 'after'])("keeps the user's trap and prompt command from %s it", async (order) => {
    const { run, read } = await startShell(kind, program, { [order]: theirs });
    expect(await run('aider last; make')).toEqual(RAN);
    expect(read('trap')).toContain('7 last make');
    expect(read('prompt').split('\n')).toContain('7');
  });

  test('keeps $_, PIPESTATUS and BASH_REMATCH, under strict options too', async () => {
    const before = `set -u; shopt -s extdebug; trap 'echo "$_" >>~/errors' ERR`;
    const { run, read, tmux, pane, screen } = await startShell(kind, program, { before });
    await run('[[ abc =~ b ]]; aider last | true; echo "${PIPESTATUS[*]} $BASH_REMATCH" >~/values');
    expect(read('values')).toBe('7 0 b');
    await tmux.type(pane, 'aider last');
    await run('echo $_ >~/values');
    expect(read('values')).toBe('last');
    expect(read('errors')).toBe('last');
    expect(await screen()).not.toContain('unbound');
  });

  test('leaves PROMPT_COMMAND exported', async () => {
    const { run, read } = await startShell(kind, program, { before: "export PROMPT_COMMAND='history -a'" });
    expect(await run('aider; env >~/env')).toEqual(RAN);
    expect(read('env')).toContain('PROMPT_COMMAND=history -a');
  });

  test('is harmless in a shell that inherits PROMPT_COMMAND', async () => {
    const { run, screen } = await startShell(kind, program, { before: 'export PROMPT_COMMAND=true' });
    await run(`${program} --norc`);
    expect(await screen()).not.toContain('not found');
  });

  test.runIf(preexec).each(['before', 'after'])('works with bash-preexec %s it', async (order) => {
    const init = `source ${preexec}; preexec() { echo "$1" >>~/lines; }; precmd() { echo "$?" >>~/prompt; }`;
    const { run, read } = await startShell(kind, program, { [order]: init });
    expect(await run('cd . && aider')).toEqual(RAN);
    expect(await run('make; aider')).toEqual(['aider launch {"queued":true}', 'aider exit {}']);
    expect(
      read('lines')
        .split('\n')
        .filter((line) => !line.startsWith('echo')),
    ).toEqual(['cd . && aider', 'make; aider']);
    expect(read('prompt').split('\n')).toContain('7');
    expect(await run('aider')).toContain(`aider launch ${PLAIN}`);
    expect(await run('aider; MODEL=x aider')).toContain('aider launch {}');
  });
});

test("zsh keeps the user's hooks, whatever its options", async () => {
  const before = 'setopt ksh_arrays no_unset sh_word_split; precmd() { echo $? >>~/prompt }';
  const { run, read, screen } = await startShell('zsh', 'zsh', { before });
  expect(await run('aider')).toEqual(RAN);
  expect(read('prompt').split('\n')).toContain('7');
  expect(await screen()).not.toContain('alera_titles');
});

test.runIf(ohMyZsh).each(['before', 'after'])('zsh works with oh-my-zsh %s it', async (order) => {
  const init = `zstyle ':omz:update' mode disabled; ZSH_DISABLE_COMPFIX=true ZSH_CACHE_DIR=~/cache ZSH=${ohMyZsh}
    source $ZSH/oh-my-zsh.sh; PROMPT='=%?> '`;
  const { run, screen } = await startShell('zsh', 'zsh', { [order]: init });
  expect(await run('aider')).toEqual(RAN);
  expect(await screen()).toContain('=7>');
});
