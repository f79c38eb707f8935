// Measures what the shell hook adds to each installed shell: tsx bench/shell-hook.ts
import { spawnSync } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import which from 'which';
import { defaults } from '../src/settings/schema.ts';
import { fillTemplate } from '../src/setup/templates.ts';

const COMMANDS = 500;
const COMMAND = 'true --message "an ordinary command"';
/** Prints the page faults of the shell's ended children, which grow with every fork. */
const CHILD_FAULTS = {
  bash: 'read -ra stat </proc/$$/stat && echo "faults ${stat[10]}"',
  zsh: 'read -rA stat </proc/$$/stat && echo "faults $stat[11]"',
  fish: 'read -a stat </proc/$fish_pid/stat; and echo "faults $stat[11]"',
};

type Shell = keyof typeof CHILD_FAULTS;

export interface ShellHookCost {
  shell: Shell;
  /** The median start of the bare shell, up to its first prompt. */
  floorMs: number;
  addedStartMs: number;
  addedCommandMs: number;
  /** Undefined without /proc. */
  forks: boolean | undefined;
}

/** Each figure is the median difference between runs with and without the hook, made in turn. */
export function measureShellHook(rounds = 100): ShellHookCost[] {
  const home = mkdtempSync(join(tmpdir(), 'alera-titles-bench-'));
  try {
    const shells = (Object.keys(CHILD_FAULTS) as Shell[]).filter((shell) => which.sync(shell, { nothrow: true }));
    return shells.map((shell) => measure(shell, home, rounds));
  } finally {
    rmSync(home, { recursive: true, force: true });
  }
}

function measure(shell: Shell, home: string, rounds: number): ShellHookCost {
  const hook = join(home, `shell.${shell}`);
  const values = { HOOK: '/bin/true', AGENT_COMMANDS: defaults.agentCommands.join(' ') };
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
    // Detached, so that an interactive shell cannot take the terminal that this runs in.
    const options = { env, input, encoding: 'utf8', detached: true } as const;
    const began = performance.now();
    const { stdout } = spawnSync(shell, args[shell], options);
    return { ms: performance.now() - began, output: stdout };
  }
  const pairs = (count: number, lines: string[]): [number, number][] =>
    Array.from({ length: count }, () => [run(false, lines).ms, run(true, lines).ms]);
  const added = (times: [number, number][]): number => median(times.map(([bare, hooked]) => hooked - bare));

  // Fish raises these events only at a terminal.
  const line = shell === 'fish' ? `emit fish_preexec '${COMMAND}'; ${COMMAND}; emit fish_postexec` : COMMAND;
  const commands = Array.from({ length: COMMANDS }, () => line);
  const starts = pairs(rounds, ['exit']);
  const [before, after] =
    run(true, [CHILD_FAULTS[shell], ...commands, CHILD_FAULTS[shell]]).output.match(/faults \d+/g) ?? [];
  return {
    shell,
    floorMs: median(starts.map(([bare]) => bare)),
    addedStartMs: added(starts),
    addedCommandMs: (added(pairs(Math.ceil(rounds / 10), commands)) - added(starts)) / COMMANDS,
    forks: before && after ? before !== after : undefined,
  };
}

function median(values: number[]): number {
  return values.toSorted((a, b) => a - b)[Math.floor(values.length / 2)] ?? Number.NaN;
}

if (process.argv[1] === import.meta.filename) {
  const round = (_: string, value: unknown): unknown => (typeof value === 'number' ? Number(value.toFixed(3)) : value);
  console.table(JSON.parse(JSON.stringify(measureShellHook(), round)));
}
