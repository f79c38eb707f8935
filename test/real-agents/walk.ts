// A seeded random walk through a real agent. After each step, our state and title must agree with the agent's screen.
import { appendFileSync, rmSync, writeFileSync } from 'node:fs';
import { setTimeout as delay } from 'node:timers/promises';
import type { ChatCompletionRequest, FixtureResponse } from '@copilotkit/aimock';
import fc from 'fast-check';
import { until } from '../helpers/wait.ts';
import { needsShellHook } from './open-stage.ts';
import type { RealCli } from './real-cli.ts';
import { recorder } from './recorder.ts';
import { createStage } from './stage.ts';

export type Stage = Awaited<ReturnType<typeof createStage>>;
type ToolCall = [name: string, input: object];
type State = 'working' | 'waiting' | 'idle';

/** How a user works one agent. What is left out is something that the agent does not have. */
export interface Manner {
  cli: RealCli;
  args?: string[];
  /** Runs before the agent starts. */
  prepare?(stage: Stage): unknown;
  /** The files under HOME that its witness reads, for a recording. */
  records?: RegExp;
  /** Answers the requests that it makes beside its turns. */
  aside?(request: ChatCompletionRequest): FixtureResponse;
  /** Read from the screen alone, as a person would. */
  stateOn(screen: string): State;
  /** The tool call that runs a shell command once the user has approved it. */
  dialog?: { call(command: string): ToolCall; approve: string[]; refuse: string[] };
  /** The tool calls that start a sub-agent, and with which one reads a file. */
  subAgent?: { start(task: string): ToolCall; read(file: string): ToolCall };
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
const MOVES = [
  'prompt',
  'approve',
  'refuse',
  'interrupt',
  'error',
  'begin',
  'resume',
  'rename',
  'restart',
  'delegate',
] as const;

/** Returns how often each move was made, and for each step how long we lagged behind the screen. It may be recorded into a file. */
export async function walk(manner: Manner, steps: number, recording?: string) {
  const stage = await createStage(manner.cli);
  const { sandbox, model, tmux, waitFor, launch, submit } = stage;
  await manner.prepare?.(stage);
  await sandbox.watch(tmux.env());
  const record = recording && recorder(sandbox, tmux, manner.records);
  if (recording) writeFileSync(recording, '');
  // What the shell hook has handed over ends with the watcher.
  const mayRestart = !needsShellHook(manner.cli);
  const pane = await launch(manner.cli, { pane: '%0', args: manner.args });
  const seed = Number(process.env.SEED ?? 20270101);
  const dice = fc.sample(fc.noBias(fc.nat(9999)), { seed, numRuns: 10 * steps });
  const roll = (sides: number) => dice.pop()! % sides;

  const gate = `${sandbox.root}/gate`;
  const command = sandbox.write('project/job.sh', `#!/bin/sh\nuntil [ -e ${gate} ]; do sleep 0.1; done\n`, 0o755);
  /** How the model answers the turn whose prompt ends in this word. */
  let planned:
    { word: string; answer: (messages: string) => FixtureResponse | Promise<FixtureResponse> | undefined } | undefined;
  model.titleFor = ({ messages }) => `Solved ${/JOB-\d+/.exec(JSON.stringify(messages))?.[0]}`;
  model.answer = (request: ChatCompletionRequest) => {
    const isTurn = request.tools?.length && JSON.stringify(request.messages).includes(planned?.word ?? '\0');
    return isTurn ? (planned!.answer(JSON.stringify(request.messages)) as FixtureResponse) : manner.aside?.(request);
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
    // A draft ends the delay, as the rest is the time that the provider takes.
    const isDraft = (shown: string) => !name && shown.startsWith(`${state}|Work on ${ticket}`);
    await until('agreement', () => ours().then((shown) => agrees(shown) || isDraft(shown)), LASTING_MS).catch(
      async () => {
        const found = `we show "${await ours()}" and not "${state}|${title}"`;
        throw new Error(
          `Seed ${seed}: after ${trail.slice(-12).join(', ')}, ${found}\n${await tmux.screen(pane)}\n${sandbox.log()}`,
        );
      },
    );
    delays.push(performance.now() - began);
    await waitFor(pane, `the title "${title}"`, async () => agrees(await ours()));
    if (record)
      appendFileSync(recording, `${JSON.stringify({ step, state, ticket, name, ...(await record(pane)) })}\n`);
    if (state !== 'idle' && roll(5) === 0 && mayRestart) await restart(state);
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
    planned = { word, answer: (messages) => ((asked = true), answer(messages)) };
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
    const calls = [calling(manner.dialog!.call(command))];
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
    restart: mayRestart ? () => restart('idle') : undefined,
    // One sub-agent asks, and another reads a file while that dialog is open.
    delegate:
      manner.subAgent &&
      (async () => {
        const { start, read } = manner.subAgent!;
        const word = `step${trail.length}x`;
        let hasRead = false;
        let letRead = () => {};
        const reading = new Promise<FixtureResponse>((resolve) => (letRead = () => resolve(calling(read(command)))));
        const main = [calling(start(`Run the job ${word}`), start(`Read the job ${word}`))];
        const [runner, reader] = [[calling(manner.dialog!.call(command))], [reading]];
        rmSync(gate, { force: true });
        await prompt((messages) => {
          if (messages.includes(`Work on ${ticket}`)) return main.pop();
          if (messages.includes('Run the job')) return runner.pop();
          hasRead = reader.length === 0;
          return reader.pop();
        });
        await agree('sub-agent asks', 'waiting');
        letRead();
        await waitFor(pane, 'the other sub-agent to read', () => hasRead);
        await agree('another reads', 'waiting');
        await delay(400);
        await tmux.keys(pane, ...manner.dialog!.approve);
        await agree('approve', 'working');
        sandbox.write(gate, '');
        await agree('command ends', 'idle');
      }),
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

function calling(...calls: ToolCall[]): FixtureResponse {
  return { toolCalls: calls.map(([name, input]) => ({ name, arguments: JSON.stringify(input) })) };
}
