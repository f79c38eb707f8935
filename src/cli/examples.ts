import type { Command } from 'commander';

/** By command; each is the arguments and what they do. */
export const EXAMPLES: Record<string, [args: string, purpose: string][]> = {
  'alera-titles': [
    ['setup', 'start here: show the edits, ask once, install'],
    ['doctor', 'find out why a pane has no title'],
    ['regenerate', 'get a new title for this pane'],
    ['rename Release notes', 'choose the title yourself'],
    ['help config', 'see the examples of one command'],
  ],
  setup: [
    ['setup --dry-run', 'only show the edits'],
    ['setup --yes', 'in a dotfiles script'],
  ],
  install: [['install claude zsh tmux', 'one agent, a shell and tmux']],
  uninstall: [
    ['uninstall claude', 'take our hooks out of one agent'],
    ['uninstall', 'undo everything; settings and stored titles stay'],
  ],
  doctor: [['doctor --no-provider', 'check all but the model']],
  watch: [['watch --daemon', 'resume after stop']],
  list: [['list --json', 'for scripts and status lines']],
  ui: [['ui --sidebar', 'in a narrow pane of its own']],
  regenerate: [
    ['regenerate --pane %3', 'another pane'],
    ['regenerate --all', 'every open agent'],
  ],
  rename: [['rename --pane %3 Release notes', 'quotes are optional']],
  reset: [
    ['reset', 'also for a window made with `new-window -n`'],
    ['reset --all', 'after a layout file has named every window'],
  ],
  title: [['title --provider builtin < task.txt', 'with no model']],
  launch: [['launch review Check the last commit', 'with the profile named review']],
  history: [['history login redirect', 'search titles, folders, branches and agents']],
  resume: [['resume login redirect', 'the best match']],
  restore: [['restore', 'after a reboot: list them, ask once, resume them']],
  forget: [['forget --all', 'empty the history']],
  config: [
    ['config set provider builtin', 'send nothing to any model'],
    ["config set format '{project}: {title}'", 'put the folder in the window name'],
    ['config export > titles.json', 'for `config import` on another machine'],
  ],
  completions: [
    ['completions bash >> ~/.bashrc', 'bash'],
    ['completions zsh >> ~/.zshrc', 'zsh, after compinit'],
    ['completions fish > ~/.config/fish/completions/alera-titles.fish', 'fish'],
  ],
};

export function addExamples(program: Command): void {
  for (const command of [program, ...program.commands]) {
    const examples = EXAMPLES[command.name()];
    if (!examples) continue;
    const width = Math.max(...examples.map(([args]) => args.length));
    const lines = examples.map(([args, purpose]) => `  alera-titles ${args.padEnd(width)}  # ${purpose}`);
    command.addHelpText('after', `\nExamples:\n${lines.join('\n')}`);
  }
}
