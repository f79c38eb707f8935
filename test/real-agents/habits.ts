// What the manners of several agents have in common.
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Manner, Stage } from './walk.ts';

export const stateBy =
  (waiting: RegExp, working: RegExp): Manner['stateOn'] =>
  (screen) =>
    waiting.test(screen) ? 'waiting' : working.test(screen) ? 'working' : 'idle';

export const beginWith =
  (command: string): Manner['begin'] =>
  async ({ submit, tmux, waitFor }, pane) => {
    await submit(pane, command);
    await waitFor(pane, 'an empty page', async () => !/Work on JOB/.test(await tmux.screen(pane)));
  };

/** For an agent that puts an interrupted prompt back into the input box. */
export const emptyInputBox: Manner['tidy'] = ({ tmux }, pane) => tmux.keys(pane, 'C-e', 'C-u');

/** Resumes by the id in the path of the transcript that holds the ticket. */
export const resumeById =
  (folder: string): Manner['resume'] =>
  async ({ sandbox, submit, shows }, pane, ticket) => {
    const root = join(sandbox.home, folder);
    const transcript = readdirSync(root, { recursive: true, encoding: 'utf8' }).find(
      (file) => file.endsWith('.jsonl') && readFileSync(join(root, file), 'utf8').includes(`Work on ${ticket}`),
    );
    await submit(pane, `/resume ${/[\da-f]{8}-[\da-f-]{27}/.exec(transcript!)![0]}`);
    await shows(pane, new RegExp(`Work on ${ticket}`));
  };

/** Types the ticket into the search box of an open list, and takes the one conversation that is left. */
export async function pickFromList(
  { tmux, waitFor }: Stage,
  pane: string,
  ticket: string,
  row: RegExp,
  query = ticket,
) {
  await tmux.keys(pane, '-l', query);
  await waitFor(pane, `only ${ticket} in the list`, async () => {
    // The top line may be a row of tabs.
    const rows = (await tmux.screen(pane))
      .split('\n')
      .slice(1)
      .filter((line) => row.test(line));
    return rows.length === 1 && rows[0]!.includes(ticket);
  });
  await tmux.keys(pane, 'Enter');
}
