import type { Argument, Command, Option } from 'commander';
import { connect } from '../protocol/client.ts';
import { settingsOrDefaults } from '../settings/read.ts';
import { fields, PROVIDERS } from '../settings/schema.ts';
import { targets } from '../setup/targets/index.ts';

export type Candidate = [word: string, description?: string];

/** Values by the name of an option or argument. They are given the arguments before them. */
const VALUES: Record<string, (earlier: string[]) => Candidate[] | Promise<Candidate[]>> = {
  target: (earlier) => targets.filter(({ name }) => !earlier.includes(name)).map(({ name, label }) => [name, label]),
  key: () => [...fields].map(([key, { description }]) => [key, description]),
  value: ([key = '']) => fields.get(key)?.choices?.map((choice) => [choice]) ?? [],
  provider: () => PROVIDERS.map((provider) => [provider]),
  profile: () => Object.keys(settingsOrDefaults().profiles).map((profile) => [profile]),
  pane: panes,
  conversation: (earlier) => (earlier.length === 0 ? conversations() : []),
};

/** What may follow `words`, by the program's own definition. `files` leaves it to the shell. */
export async function candidatesAfter(
  program: Command,
  words: string[],
  partial: string,
): Promise<Candidate[] | 'files'> {
  let command = program;
  let pending: Option | undefined;
  const earlier: string[] = [];
  for (const word of words) {
    const subcommand = command.commands.find((child) => child.name() === word);
    if (pending) pending = undefined;
    else if (subcommand) command = subcommand;
    else if (word.startsWith('-')) pending = command.options.find(({ long, required }) => required && long === word);
    else if (word !== 'help' || command.commands.length === 0) earlier.push(word);
  }
  if (pending) return valuesOf(pending, earlier);

  const help = command.createHelp();
  const options = help.visibleOptions(command).map(({ long = '', description }): Candidate => [long, description]);
  if (partial.startsWith('-')) return options;
  if (command.commands.length > 0)
    return help.visibleCommands(command).map((child) => [child.name(), child.description()]);
  const last = command.registeredArguments.at(-1);
  const argument = command.registeredArguments[earlier.length] ?? (last?.variadic ? last : undefined);
  if (argument?.name() === 'file') return 'files';
  return argument ? valuesOf(argument, earlier) : options;
}

async function valuesOf(input: Option | Argument, earlier: string[]): Promise<Candidate[]> {
  return input.argChoices?.map((choice): Candidate => [choice]) ?? (await VALUES[input.name()]?.(earlier)) ?? [];
}

/** Pressing Tab starts no watcher. */
async function panes(): Promise<Candidate[]> {
  const watcher = await connect();
  const tabs = (await watcher?.request('tabs.list').finally(() => watcher.close())) ?? [];
  return tabs.map(({ pane, title, agent }) => [pane, title ?? agent ?? '']);
}

async function conversations(): Promise<Candidate[]> {
  const watcher = await connect();
  const entries = (await watcher?.request('history.list', { limit: 100 }).finally(() => watcher.close())) ?? [];
  return entries.map(({ id, title }) => [id, title]);
}
