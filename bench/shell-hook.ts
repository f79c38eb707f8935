import { spawnSync } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import which from 'which';
import { defaults } from '../src/settings/schema.ts';
import { fillTemplate } from '../src/setup/managed/templates.ts';
import { median, type Row } from './measure.ts';

const ROUNDS = 100;
const COMMANDS = 500;
const COMMAND = 'true --message "an ordinary command"';
/** Prints the page faults of the shell's ended children. That count grows with every fork, so it reveals forks. */
const CHILD_FAULTS = {
  bash: 'read -ra stat </proc/$$/stat && echo "faults ${stat[10]}"',
  zsh: 'read -rA stat </proc/$$/stat && echo "faults $stat[11]"',
  fish: 'read -a stat </proc/$fish_pid/stat; and echo "faults $stat[11]"',
};

type Shell = keyof typeof CHILD_FAULTS;

/** Each figure is the median difference between runs with and without the hook, made in turn. */
export async function* shellHook(): AsyncGenerator<Row> {
  const home = mkdtempSync(join(tmpdir(), 'alera-titles-bench-'));
  try {
    const shells = (Object.keys(CHILD_FAULTS) as Shell[]).filter((shell) => which.sync(shell, { nothrow: true }));
    for (const shell of shells) yield* measure(shell, home);
  } finally {
    rmSync(home, { recursive: true, force: true });
  }
}

function* measure(shell: Shell, home: string): Generator<Row> {
  const hook = join(home, `shell.${shell}`);
  const values = { HOOK: '/usr/bin/true', AGENT_COMMANDS: defaults.agentCommands.join(' ') };
  writeFileSync(hook, fillTemplate(`shell.${shell}`, values));

  function run(hooked: boolean, lines: string[]): { ms: number; output: string } {
    const rc = join(home, '.zshrc');
    writeFileSync(rc, hooked ? `source ${hook}\n` : '');
    const input = `${lines.join('\n')}\n`;
    const args = {
      bash: ['--rcfile', rc, '-i'],
      zsh: ['-di'],
      fish: ['--no-config', '-i', '-C', `source ${rc}`, '-c', input],
    };
    const env = { HOME: home, PATH: process.env.PATH, TMUX: 'bench', HISTFILE: '/dev/null' };
    // The shell is detached, so that it cannot take over the terminal that the benchmark runs in.
    const options = { env, input, encoding: 'utf8', detached: true } as const;
    const began = performance.now();
    const { stdout } = spawnSync(shell, args[shell], options);
    return { ms: performance.now() - began, output: stdout };
  }
  const pairs = (count: number, lines: string[]): [number, number][] =>
    Array.from({ length: count }, () => [run(false, lines).ms, run(true, lines).ms]);
  const added = (times: [number, number][]): number => median(times.map(([bare, hooked]) => hooked - bare));

  // Fish raises its events around a command only at a terminal, so the script raises them itself.
  const line = shell === 'fish' ? `emit fish_preexec '${COMMAND}'; ${COMMAND}; emit fish_postexec` : COMMAND;
  const commands = Array.from({ length: COMMANDS }, () => line);
  const starts = pairs(ROUNDS, ['exit']);
  const [before, after] =
    run(true, [CHILD_FAULTS[shell], ...commands, CHILD_FAULTS[shell]]).output.match(/faults \d+/g) ?? [];
  const floor = median(starts.map(([bare]) => bare));
  yield {
    what: `Shell start with the hook: ${shell}`,
    unit: 'ms',
    ours: floor + added(starts),
    floor,
    limit: floor + 2,
  };
  const perCommand = (added(pairs(ROUNDS / 10, commands)) - added(starts)) / COMMANDS;
  yield { what: `Added to an ordinary command: ${shell}`, unit: 'ms', ours: perCommand };
  if (before && after)
    yield {
      what: `Any fork in ${COMMANDS} ordinary commands: ${shell}`,
      unit: '',
      ours: Number(before !== after),
      limit: 0,
    };
}
