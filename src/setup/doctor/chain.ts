import { accessSync, constants, existsSync, statSync } from 'node:fs';
import { setTimeout as delay } from 'node:timers/promises';
import { execa } from 'execa';
import { causeOf } from '../../errors.ts';
import { note, ok, problem, run, type Finding } from '../../findings.ts';
import { version } from '../../package.ts';
import { connect, type WatcherClient } from '../../protocol/client.ts';
import { startWatcher } from '../../protocol/start-watcher.ts';
import { readText } from '../../system/files.ts';
import { managedPaths, statePaths } from '../../system/paths.ts';

const TIMEOUT_MS = 10_000;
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
    watcher = await connect();
    if (!watcher) await startWatcher({ neutral: true });
    watcher ??= await connect();
    if (!watcher) return { findings: [...findings, problem('watcher', 'it ended at once', run('watch'))] };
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

/** The log holds only our own words. */
export function recentLog(): Finding[] {
  const lines = [...readText(statePaths().log).matchAll(/^(\S+Z) (.+)$/gm)];
  const latest = new Map(lines.map(([, time = '', message = '']) => [message, time]));
  return [...latest]
    .filter(([message, time]) => Date.now() - Date.parse(time) < DAY_MS && !message.startsWith('found no pane'))
    .toSorted(([, a], [, b]) => a.localeCompare(b))
    .slice(-LOG_LINES)
    .map(([message, time]) => note('log', `${time.slice(0, 19)}Z ${message}`));
}

/** With the bare PATH that a key binding may have. */
async function checkLauncher(launcher: string): Promise<Finding> {
  const options = { env: { PATH: '/usr/bin:/bin' }, timeout: TIMEOUT_MS, reject: false } as const;
  const { stdout, exitCode } = await execa(launcher, ['--version'], options);
  if (exitCode !== 0) return problem('launcher', 'hooks and keys cannot run alera-titles', run('setup'));
  if (stdout !== version) return problem('launcher', `hooks and keys run version ${stdout}`, run('setup'));
  return ok('launcher', 'hooks and keys can run alera-titles');
}

async function checkDelivery(hook: string, watcher: WatcherClient): Promise<Finding> {
  const { inbox } = statePaths();
  const changed = (): bigint | undefined => statSync(inbox, { bigint: true, throwIfNoEntry: false })?.mtimeNs;
  const before = changed();
  // File times tick every few milliseconds.
  await delay(20);
  // An event of this name means nothing to the generic adapter.
  await execa(hook, ['doctor', 'test'], { input: '{}', timeout: TIMEOUT_MS, reject: false });
  await watcher.request('tabs.list');
  return changed() === before
    ? problem(
        'hook',
        `a test event did not reach ${inbox}`,
        'Free some disk space or mend that folder, then run `alera-titles setup`',
      )
    : ok('hook', 'a test event reached the watcher');
}

function isRunnable(file: string): boolean {
  try {
    accessSync(file, constants.X_OK);
    return true;
  } catch {
    return false;
  }
}
