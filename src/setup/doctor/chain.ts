import { randomUUID } from 'node:crypto';
import { accessSync, constants, existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as delay } from 'node:timers/promises';
import { execa } from 'execa';
import { causeOf } from '../../errors.ts';
import { note, ok, problem, run, type Finding } from '../../findings.ts';
import { version } from '../../package.ts';
import { connect, type WatcherClient } from '../../protocol/client.ts';
import { connectOrStart } from '../../protocol/connect-or-start.ts';
import { TEST_AGENT } from '../../protocol/types.ts';
import { readPart, readText } from '../../system/files.ts';
import { managedPaths, statePaths } from '../../system/paths.ts';
import { refreshManagedFiles } from '../managed/scripts.ts';
import { RESTART } from './settings.ts';

const TIMEOUT_MS = 10_000;
const PICK_UP_MS = 5000;
const RETRY_MS = 20;
const DAY_MS = 24 * 60 * 60 * 1000;
const LOG_LINES = 5;

/** Follows one harmless event from the hook to the watcher, which it starts as any hook would. */
export async function checkChain(): Promise<{ findings: Finding[]; watcher?: WatcherClient }> {
  const { hook, launcher } = managedPaths();
  if (existsSync(statePaths().stopped)) {
    return { findings: [problem('watcher', 'it was stopped, so hooks do nothing', run('watch --daemon'))] };
  }
  const unusable = [hook, launcher].find((file) => !isRunnable(file));
  if (unusable) {
    const cause = `${unusable} is ${existsSync(unusable) ? 'not executable' : 'missing'}`;
    return { findings: [problem('hook', cause, run('setup'))], watcher: await connect().catch(() => undefined) };
  }
  const findings = [await checkLauncher(launcher)];
  let watcher: WatcherClient | undefined;
  try {
    watcher = await connectOrStart(async () => refreshManagedFiles());
    const hello = await watcher.request('hello');
    findings.push(ok('watcher', `version ${hello.version} is running`), await checkDelivery(hook, watcher));
    return { findings, watcher };
  } catch (error) {
    watcher?.close();
    const pid = Number(readText(statePaths().pid));
    const fix =
      watcher && pid
        ? `End it with \`kill -9 ${pid}\`; the next prompt starts another`
        : 'Mend that, then run `alera-titles watch --daemon`';
    return { findings: [...findings, problem('watcher', causeOf(error), fix)] };
  }
}

/** The last day's problems. They are safe to show, as the log never holds the user's text. */
export function recentLog(): Finding[] {
  const lines = [...readText(statePaths().log).matchAll(/^(\S+Z) (.+)$/gm)];
  const latest = new Map(lines.map(([, time = '', message = '']) => [message, time]));
  return [...latest]
    .filter(([message, time]) => Date.now() - Date.parse(time) < DAY_MS && !message.startsWith('found no pane'))
    .toSorted(([, a], [, b]) => a.localeCompare(b))
    .slice(-LOG_LINES)
    .map(([message, time]) => note('log', `${time.slice(0, 19)}Z ${message}`));
}

/** Runs the launcher with next to no environment, as a key binding may. */
async function checkLauncher(launcher: string): Promise<Finding> {
  const options = { env: { PATH: '/usr/bin:/bin' }, extendEnv: false, timeout: TIMEOUT_MS, reject: false } as const;
  const { stdout, exitCode } = await execa(launcher, ['--version'], options);
  if (exitCode !== 0) return problem('launcher', 'hooks and keys cannot run alera-titles', run('setup'));
  if (stdout !== version) return problem('launcher', `hooks and keys run version ${stdout}`, run('setup'));
  return ok('launcher', 'hooks and keys can run alera-titles');
}

/** Asks only for diagnostics. Most other requests make the watcher read its inbox, which would hide a dead watch. */
async function checkDelivery(hook: string, watcher: WatcherClient): Promise<Finding> {
  if (!(await watcher.request('watcher.diagnostics')).testEvents) {
    return problem('watcher', 'it is of an older build, which cannot be tested', RESTART);
  }
  const { inbox } = statePaths();
  const name = `test-${randomUUID()}`;
  await execa(hook, [TEST_AGENT, name], { input: '{}', timeout: TIMEOUT_MS, reject: false });
  for (const deadline = performance.now() + PICK_UP_MS; ; await delay(RETRY_MS)) {
    // The inbox is read first, because the watcher notes an event before it removes the file.
    const files = existsSync(inbox) ? readdirSync(inbox) : [];
    const isWaiting = files.some((file) => readPart(join(inbox, file), 100).includes(name));
    const { testEvents } = await watcher.request('watcher.diagnostics');
    if (testEvents.includes(name)) return ok('hook', 'a test event reached the watcher');
    if (!isWaiting) {
      const fix = 'Free some disk space or mend that folder, then run `alera-titles setup`';
      return problem('hook', `a test event did not reach ${inbox}`, fix);
    }
    if (performance.now() > deadline) return problem('watcher', `it does not notice new events in ${inbox}`, RESTART);
  }
}

function isRunnable(file: string): boolean {
  try {
    accessSync(file, constants.X_OK);
    return true;
  } catch {
    return false;
  }
}
