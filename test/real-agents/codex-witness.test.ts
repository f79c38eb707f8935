import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import codex, { writeConfig } from './clis/codex.ts';
import { exits, runCommand } from './journey.ts';
import manner from './manners/codex.ts';
import { createStage } from './stage.ts';

const PLAN = '<proposed_plan>\n# Cache the thumbnails of JOB-5\n\n1. Add a cache\n2. Test it\n</proposed_plan>';

/** Our title for a task is "Solved" and its ticket, and Codex's own is "About" and its ticket. */
async function ticketStage(flags: string[], tui = {}) {
  const stage = await createStage(codex);
  const { sandbox, model, tmux, waitFor, shows, launch, submit } = stage;
  writeConfig(sandbox, model.url, { tui });
  manner.prepare(stage);
  model.titleFor = ({ messages }) => `Solved ${/JOB-\d+/.exec(JSON.stringify(messages))}`;
  await sandbox.watch(tmux.env());

  const open = (...args: string[]) => launch(codex, { args: [...args, ...flags, '--model', 'gpt-5.5'] });
  const ours = (pane: string) => tmux.format(pane, '#{@alera_state}|#{@alera_title}');
  const agrees = (pane: string, expected: string) =>
    waitFor(pane, `"${expected}"`, async () => (await ours(pane)) === expected).catch(async (error) => {
      throw new Error(`We show "${await ours(pane)}". ${error.message}`);
    });
  async function work(pane: string, ticket: string) {
    await submit(pane, `Work on ${ticket}`);
    await shows(pane, new RegExp(`· About ${ticket}`));
    await agrees(pane, `idle|Solved ${ticket}`);
  }
  const idOf = (ticket: string): string => {
    const history = readFileSync(join(sandbox.home, '.codex/history.jsonl'), 'utf8').split('\n');
    return JSON.parse(history.find((line) => line.includes(ticket))!).session_id;
  };
  /** The model keeps every turn waiting until the returned function is called. */
  function holdTurns(response: object) {
    let resolve: (response: object) => void;
    const promise = new Promise<object>((answer) => (resolve = answer));
    model.answer = () => promise as never;
    return () => ((model.answer = () => undefined), resolve(response));
  }
  return { ...stage, open, ours, agrees, work, idOf, holdTurns };
}

describe.each([
  ['its daemon', []],
  ['--no-daemon', ['--no-daemon']],
])('Codex with %s', (_, flags) => {
  test('two panes in one folder follow /new, /resume, `codex resume`, /side and /rename with no prompt', async () => {
    const stage = await ticketStage(flags);
    const { model, shows, open, ours, agrees, work, idOf } = stage;
    const [one, two] = [await open(), await open()];
    await work(one, 'JOB-1');
    await work(two, 'JOB-2');
    await runCommand(stage, one, '/new');
    await agrees(one, 'idle|');
    await work(one, 'JOB-3');
    await manner.resume(stage, one, 'JOB-1');
    await agrees(one, 'idle|Solved JOB-1');
    expect(await ours(two)).toBe('idle|Solved JOB-2');

    await runCommand(stage, two, '/side What about JOB-9');
    await shows(two, /About JOB-\d ·|│• All done/);
    await exits(stage, one, '/quit');
    const three = await open('resume', idOf('JOB-3'));
    await agrees(three, 'idle|Solved JOB-3');
    await stage.ask(three, 'Carry on with it');
    await manner.rename(stage, three, 'Mine | at last');
    await runCommand(stage, three, '/clear');
    await exits(stage, three, '/quit');
    await agrees(await open('resume', '--last'), 'idle|Mine | at last');
    expect(await ours(two)).toBe('idle|Solved JOB-2');
    expect(model.titleRequests).toHaveLength(3);
  });

  test('a goal, a plan and a review are titled by their subject, beside another pane', async () => {
    const stage = await ticketStage(flags);
    const { model, tmux, shows, submit, open, ours, agrees, work, holdTurns } = stage;
    const [pane, other] = [await open(), await open()];
    await work(other, 'JOB-1');
    for (const ticket of ['JOB-2', 'JOB-3']) {
      const finish = holdTurns({ content: 'Too late.' });
      await runCommand(stage, pane, `/goal Migrate the table of ${ticket}`);
      await agrees(pane, `working|Solved ${ticket}`);
      await tmux.keys(pane, 'Escape');
      await agrees(pane, `idle|Solved ${ticket}`);
      finish();
      await manner.begin(stage, pane);
      await agrees(pane, 'idle|');
    }

    const finish = holdTurns({ content: 'All done.' });
    await runCommand(stage, pane, '/review check the retries of JOB-4');
    await agrees(pane, 'working|Solved JOB-4');
    finish();
    await agrees(pane, 'idle|Solved JOB-4');

    await manner.begin(stage, pane);
    await runCommand(stage, pane, '/plan');
    model.answer = () => ({ content: PLAN });
    await submit(pane, 'Plan the work on JOB-6');
    await shows(pane, /clear context and implement/);
    await agrees(pane, 'idle|Solved JOB-6');
    model.answer = () => undefined;
    await tmux.keys(pane, '2');
    await agrees(pane, 'idle|Solved JOB-5');
    expect(await ours(other)).toBe('idle|Solved JOB-1');

    await tmux.cli(pane, 'regenerate');
    await expect.poll(() => model.titleRequests.length).toBe(7);
    expect(JSON.stringify(model.titleRequests.at(-1))).not.toMatch(
      /OpenAI Codex|~\/project|Tip:|GPT-|for agents|[⠀-⣿]/,
    );
  });

  test('with no terminal title, the files still tell an error, /clear, /resume and /rename', async () => {
    const stage = await ticketStage(flags, { terminal_title: [] });
    const { submit, open, agrees, work, holdTurns } = stage;
    const pane = await open();
    await work(pane, 'JOB-1');
    const fail = holdTurns({ error: { message: 'Not valid', type: 'invalid_request_error' }, status: 400 });
    await submit(pane, 'Try once more');
    await agrees(pane, 'working|Solved JOB-1');
    fail();
    await agrees(pane, 'idle|Solved JOB-1');
    await manner.begin(stage, pane);
    await agrees(pane, 'idle|');
    await work(pane, 'JOB-2');
    await manner.rename(stage, pane, 'My own name');
    await agrees(pane, 'idle|My own name');
    await stage.tmux.cli(pane, 'reset');
    await agrees(pane, 'idle|Solved JOB-2');
    await manner.resume(stage, pane, 'JOB-1');
    // Codex names the thread in its files only where it has to load it again.
    await expect.poll(() => stage.ours(pane)).toMatch(/^idle\|(Solved JOB-1)?$/);
  });
});
