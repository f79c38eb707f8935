// A seeded random walk through a real agent. After each step, our state and title must agree with the agent's screen.
import { rmSync } from 'node:fs';
import { setTimeout as delay } from 'node:timers/promises';
import type { ChatCompletionRequest, FixtureResponse } from '@copilotkit/aimock';
import fc from 'fast-check';
import { until } from '../helpers/wait.ts';
import type { RealCli } from './real-cli.ts';
import { createStage } from './stage.ts';

export type Stage = Awaited<ReturnType<typeof createStage>>;
type State = 'working' | 'waiting' | 'idle';

/** How a user works one agent. What is left out is something that the agent does not have. */
export interface Manner {
  cli: RealCli;
  args?: string[];
  /** Runs before the agent starts. */
  prepare?(stage: Stage): unknown;
  /** Read from the screen alone, as a person would. */
  stateOn(screen: string): State;
  /** The tool call that runs a shell command once the user has approved it. */
  dialog?: { call(command: string): [name: string, input: object]; approve: string[]; refuse: string[] };
  interrupt: string[];
  /** Runs once an interrupted or refused turn is over, for an agent that leaves text in its input box. */
  tidy?(stage: Stage, pane: string): Promise<unknown>;
  begin(stage: Stage, pane: string): Promise<unknown>;
  /** Opens the conversation whose prompts hold the ticket. */
  resume(stage: Stage, pane: string, ticket: string): Promise<unknown>;
  rename?(stage: Stage, pane: string, name: string): Promise<unknown>;
  /** The agent leaves no trace of a resume, so the title follows only with the next prompt. */
  resumesUnseen?: boolean;
}

/** A disagreement that lasts this long fails the walk. The benchmark gives the usual delay. */
const LASTING_MS = 10_000;
const MOVES = ['prompt', 'approve', 'refuse', 'interrupt', 'error', 'begin', 'resume', 'rename', 'restart'] as const;

/** Returns how often each move was made, and for each step how long we lagged behind the screen. */
export async function walk(manner: Manner, steps: number) {
  const stage = await createStage(manner.cli);
  const { sandbox, model, tmux, waitFor, launch, submit } = stage;
  await manner.prepare?.(stage);
  await sandbox.watch(tmux.env());
  const pane = await launch(manner.cli, { pane: '%0', args: manner.args });
  const seed = Number(process.env.SEED ?? 20270101);
  const dice = fc.sample(fc.noBias(fc.nat(9999)), { seed, numRuns: 10 * steps });
  const roll = (sides: number) => dice.pop()! % sides;

  const gate = `${sandbox.root}/gate`;
  const command = sandbox.write('project/job.sh', `#!/bin/sh\nuntil [ -e ${gate} ]; do sleep 0.1; done\n`, 0o755);
  /** How the model answers the turn whose prompt ends in this word. */
  let planned: { word: string; answer: () => FixtureResponse | Promise<FixtureResponse> | undefined } | undefined;
  model.titleFor = ({ messages }) => `Solved ${/JOB-\d+/.exec(JSON.stringify(messages))?.[0]}`;
  model.answer = (request: ChatCompletionRequest) => {
    const isTurn = request.tools?.length && JSON.stringify(request.messages).includes(planned?.word ?? '\0');
    return isTurn ? (planned!.answer() as FixtureResponse) : undefined;
  };

  const trail: string[] = [];
  const delays: number[] = [];
  const made: Record<string, number> = {};
  const tickets: string[] = [];
  /** Undefined on an empty page. */
  let ticket: string | undefined;
  let name: string | undefined;

  async function agree(step: string, state: State) {
    trail.push(step);
    await waitFor(pane, `"${state}" on screen after ${trail.slice(-8).join(', ')}`, async () => {
      const screen = await tmux.screen(pane);
      return manner.stateOn(screen) === state && (!ticket || state !== 'idle' || screen.includes(ticket));
    });
    const began = performance.now();
    const title = name ?? (ticket ? `Solved ${ticket}` : '');
    // A page with no conversation may not be listed at all.
    const agrees = (ours: string) => ours === `${state}|${title}` || (!ticket && ours === `|${title}`);
    const ours = () => tmux.format(pane, '#{@alera_state}|#{@alera_title}');
    await until('agreement', async () => agrees(await ours()), LASTING_MS).catch(async () => {
      const found = `we show "${await ours()}" and not "${state}|${title}"`;
      throw new Error(
        `Seed ${seed}: after ${trail.slice(-12).join(', ')}, ${found}\n${await tmux.screen(pane)}\n${sandbox.log()}`,
      );
    });
    delays.push(performance.now() - began);
    if (state !== 'idle' && roll(5) === 0) await restart(state);
  }

  async function restart(state: State) {
    await sandbox.killWatcher();
    await sandbox.watch();
    // tmux still shows what the old watcher wrote, so the new one is asked too.
    const listed = async () => ((await stage.tab(pane))?.state ?? 'idle') === state;
    await until(`"${state}" from the new watcher`, listed, LASTING_MS);
    made[`restart while ${state}`] = (made[`restart while ${state}`] ?? 0) + 1;
    await agree('restart', state);
  }

  async function prompt(answer: NonNullable<typeof planned>['answer']) {
    if (!ticket) tickets.push((ticket = `JOB-${100 + tickets.length}`));
    const word = `step${trail.length}x`;
    let asked = false;
    planned = { word, answer: () => ((asked = true), answer()) };
    await submit(pane, `Work on ${ticket} ${word}`);
    await waitFor(pane, `the model to be asked after ${trail.slice(-8).join(', ')}`, () => asked);
  }

  /** The model keeps the agent waiting until the returned function is called. */
  async function slowPrompt(response: FixtureResponse) {
    let finish = () => {};
    const answered = new Promise<FixtureResponse>((resolve) => (finish = () => resolve(response)));
    await prompt(() => answered);
    await agree('prompt', 'working');
    return finish;
  }

  async function openDialog() {
    rmSync(gate, { force: true });
    const [tool, input] = manner.dialog!.call(command);
    const calls = [{ toolCalls: [{ name: tool, arguments: JSON.stringify(input) }] }];
    await prompt(() => calls.pop());
    await agree('dialog', 'waiting');
    // Dialogs ignore the keys of their first moments, and show no sign of that.
    await delay(400);
  }

  const moves: Record<(typeof MOVES)[number], (() => Promise<unknown>) | undefined> = {
    async prompt() {
      (await slowPrompt({ content: 'All done.' }))();
      await agree('reply', 'idle');
    },
    approve:
      manner.dialog &&
      (async () => {
        await openDialog();
        await tmux.keys(pane, ...manner.dialog!.approve);
        await agree('approve', 'working');
        sandbox.write(gate, '');
        await agree('command ends', 'idle');
      }),
    refuse:
      manner.dialog &&
      (async () => {
        await openDialog();
        await tmux.keys(pane, ...manner.dialog!.refuse);
        await agree('refuse', 'idle');
        await manner.tidy?.(stage, pane);
      }),
    async interrupt() {
      const finish = await slowPrompt({ content: 'Too late.' });
      for (const key of manner.interrupt) await tmux.keys(pane, key).then(() => delay(150));
      await agree('interrupt', 'idle');
      finish();
      await manner.tidy?.(stage, pane);
    },
    async error() {
      (
        await slowPrompt({ error: { message: 'The request is not valid', type: 'invalid_request_error' }, status: 400 })
      )();
      await agree('error', 'idle');
    },
    async begin() {
      await manner.begin(stage, pane);
      ticket = undefined;
      await agree('new conversation', 'idle');
      if (roll(3) > 0) await moves.prompt!();
    },
    async resume() {
      const others = tickets.filter((each) => each !== ticket).slice(-3);
      if (others.length === 0) return moves.begin!();
      ticket = others[roll(others.length)]!;
      await manner.resume(stage, pane, ticket);
      await (manner.resumesUnseen ? moves.prompt!() : agree(`resume ${ticket}`, 'idle'));
    },
    rename:
      manner.rename &&
      (async () => {
        await manner.rename!(stage, pane, (name = `Named ${ticket} at ${trail.length}`));
        await agree('rename', 'idle');
        await tmux.cli(pane, 'reset');
        name = undefined;
        await agree('reset', 'idle');
      }),
    restart: () => restart('idle'),
  };

  await moves.prompt!();
  const possible = MOVES.filter((move) => moves[move]);
  // Each round makes every move once, in an order of its own, so that a short walk misses none.
  for (let round: typeof possible = []; trail.length < steps;) {
    if (round.length === 0) round = [...possible];
    const move = round.splice(roll(round.length), 1)[0]!;
    // An agent may drop a conversation whose only turn never ended, so each begins with a whole one.
    if (!ticket && move !== 'resume' && move !== 'restart') await moves.prompt!();
    await moves[move]!();
    made[move] = (made[move] ?? 0) + 1;
  }
  return { made, delays, log: sandbox.log(), titleCalls: model.titleRequests.length, conversations: tickets.length };
}
