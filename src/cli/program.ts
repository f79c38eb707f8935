import { Argument, Command, Option } from 'commander';
import { multiplexerCatalog } from '../multiplexers/catalog.ts';
import { version } from '../package.ts';
import { addExamples } from './examples.ts';

const TARGET = `an agent such as claude or codex; bash, zsh or fish; ${multiplexerCatalog.map(({ name }) => name).join(' or ')}`;
const PANE = ['--pane <id>', 'a pane such as %3, or a tabId (default: the current pane)'] as const;

/** Only wiring: each command's code loads when it runs. */
export function createProgram(): Command {
  const program = new Command('alera-titles')
    .description('Names tmux windows and WezTerm tabs after the task of the coding agent inside.')
    .version(version)
    .showSuggestionAfterError();

  addSetup(program);

  program
    .command('watch')
    .description('run the watcher, and set up the tmux server that this runs in')
    .option('--daemon', 'run it in the background')
    .addOption(new Option('--on-demand').hideHelp())
    .addOption(new Option('--attach').hideHelp())
    .action(async (options) => (await import('./commands/watch.ts')).watch(options));

  program
    .command('stop')
    .description('stop the watcher; hooks do nothing until the next watch or setup')
    .action(async () => (await import('./commands/stop.ts')).stop());

  program
    .command('list')
    .description('list the agents and their titles')
    .option('--json', 'print an array of objects')
    .action(async (options) => (await import('./commands/list.ts')).list(options));

  program
    .command('ui')
    .description('show every agent: search, jump, rename, regenerate, settings')
    .option('--sidebar', 'a narrow list that stays open after a jump')
    .action(async (options) => (await import('./commands/ui.ts')).ui(options));

  program
    .command('next')
    .description('jump to the agent that needs you: the waiting first, then the unseen')
    .addOption(new Option('--notify <pane>').hideHelp())
    .action(async (options) => (await import('./commands/next.ts')).next(options));

  program
    .command('regenerate')
    .description('ask for a new title, wait for it and print it')
    .option(...PANE)
    .addOption(new Option('--all', 'every agent that has no manual name').conflicts('pane'))
    .addOption(new Option('--notify').hideHelp())
    .addOption(new Option('--beside').hideHelp())
    .action(async (options) => (await import('./commands/regenerate.ts')).regenerate(options));

  program
    .command('rename')
    .description('set a title that stays until reset')
    .argument('<title...>')
    .option(...PANE)
    .action(async (words, options) => (await import('./commands/rename.ts')).rename(words, options));

  program
    .command('reset')
    .description('drop the manual names of a pane and its window, so that titles show again')
    .option(...PANE)
    .addOption(new Option('--all', 'every agent and its window').conflicts('pane'))
    .action(async (options) => (await import('./commands/rename.ts')).reset(options));

  program
    .command('title')
    .description('print a title for the text on stdin; needs no watcher')
    .option('--provider <name>', 'instead of the provider in the settings')
    .action(async (options) => (await import('./commands/title.ts')).title(options));

  program
    .command('launch')
    .description("start an agent with a profile's command and instructions")
    .argument('<profile>')
    .argument('[prompt...]')
    .addOption(new Option('--resume <id>').hideHelp())
    .action(async (profile, words, options) => (await import('./commands/launch.ts')).launch(profile, words, options));

  addHistory(program);
  addConfig(program.command('config').description('read and change the settings'));
  addCompletions(program);
  addExamples(program);
  return program;
}

function addSetup(program: Command): void {
  program
    .command('setup')
    .description('find your agents, shell and multiplexer, show the edits, and install')
    .option('-y, --yes', 'make the edits without asking')
    .option('--dry-run', 'show the edits and change nothing')
    .action(async (options) => (await import('./commands/setup/index.ts')).setup(options));
  program
    .command('doctor')
    .description('say why a pane has no title, and what mends it; safe to paste')
    .option('--json', 'print one object')
    .option('--no-provider', 'skip the test title, which is one small model call per provider')
    .action(async (options) => (await import('./commands/doctor.ts')).doctor(options));
  program
    .command('install')
    .description('add our hooks to an agent, a shell or a multiplexer, with no questions')
    .argument('<target...>', TARGET)
    .action(async (names) => (await import('./commands/install.ts')).install(names));
  program
    .command('uninstall')
    .description('undo install; with no target, undo everything and stop the watcher')
    .argument('[target...]', TARGET)
    .action(async (names) => (await import('./commands/uninstall.ts')).uninstall(names));
  program
    .command('refresh', { hidden: true })
    .option('--start')
    .action(async (options) => (await import('./commands/refresh.ts')).refresh(options));
}

function addHistory(program: Command): void {
  program
    .command('history')
    .description('list or search past conversations, best match or newest first')
    .argument('[query...]')
    .option('--json', 'print an array of objects')
    .action(async (words, options) => (await import('./commands/history.ts')).history(words, options));
  program
    .command('resume')
    .description('open a past conversation in a new window, or jump to it if it is open')
    .argument('<conversation...>', 'an id from history, or words of its title')
    .action(async (words) => (await import('./commands/resume.ts')).resume(words));
  program
    .command('restore')
    .description('resume the conversations that were open when the server ended')
    .option('-y, --yes', 'resume them without asking')
    .action(async (options) => (await import('./commands/restore.ts')).restore(options));
  program
    .command('forget')
    .description('remove a conversation from the history')
    .argument('[conversation]', 'an id from history')
    .option('--all', 'every conversation')
    .action(async (id, options) => (await import('./commands/history.ts')).forget(id, options));
  program
    .command('check-shell', { hidden: true })
    .argument('<ticket>')
    .action(async (ticket) => (await import('./commands/resume.ts')).checkShell(ticket));
}

function addCompletions(program: Command): void {
  program
    .command('completions')
    .description('print the completion script for a shell')
    .addArgument(new Argument('<shell>').choices(['bash', 'zsh', 'fish']))
    .action(async (shell) => (await import('./commands/completions.ts')).completions(shell));
  program
    .command('complete', { hidden: true })
    .argument('[words...]')
    .action(async (words) => (await import('./commands/completions.ts')).complete(program, words));
}

function addConfig(config: Command): void {
  const reading = (): Promise<typeof import('./commands/config-read.ts')> => import('./commands/config-read.ts');
  const writing = (): Promise<typeof import('./commands/config-write.ts')> => import('./commands/config-write.ts');
  config
    .command('get')
    .description('print one setting')
    .argument('<key>')
    .action(async (key) => (await reading()).get(key));
  config
    .command('set')
    .description('change one setting; a running watcher follows')
    .argument('<key>')
    .argument('<value>')
    .allowUnknownOption()
    .action(async (key, value) => (await writing()).set(key, value));
  config
    .command('list')
    .description('print every setting')
    .action(async () => (await reading()).list());
  config
    .command('path')
    .description('print the path of the settings file')
    .action(async () => (await reading()).path());
  config
    .command('export')
    .description('print the settings that mean the same on another machine')
    .action(async () => (await writing()).exportAll());
  config
    .command('import')
    .description('merge an export into the settings')
    .argument('[file]', 'default: stdin')
    .action(async (file) => (await writing()).importAll(file));
}
