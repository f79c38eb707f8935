import { causeOf } from '../../errors.ts';
import { note, ok, problem, run, type Finding } from '../../findings.ts';
import { notifyingProgram } from '../../notifications/program.ts';
import type { WatcherClient } from '../../protocol/client.ts';
import { readSettings } from '../../settings/read.ts';
import type { Settings } from '../../settings/schema.ts';
import { settingsFile } from '../../system/paths.ts';

export const RESTART = 'Run `alera-titles stop`, then `alera-titles watch --daemon`';

/** What `checkSettings` found holds only if the running watcher reads the same file, and can use it. */
export async function confirmSettings(finding: Finding, watcher: WatcherClient | undefined): Promise<Finding> {
  if (!watcher || finding.level === 'problem') return finding;
  // A watcher of version 0.1.0 names no file. The test event reports that it is old.
  const { settingsFile: used = settingsFile(), settingsError } = await watcher.request('hello');
  if (used !== settingsFile()) return problem('settings', `the watcher reads ${used}, not ${settingsFile()}`, RESTART);
  return settingsError ? problem('settings', `generation is off: ${settingsError}`, RESTART) : finding;
}

/** Gives no `settings` if the file cannot be used. */
export function checkSettings(): { finding: Finding; settings?: Settings } {
  let settings: Settings;
  try {
    settings = readSettings();
  } catch (error) {
    return { finding: problem('settings', `generation is off: ${causeOf(error)}`, 'Mend that file, or remove it') };
  }
  if (!settings.enabled) {
    return { settings, finding: problem('settings', 'generation is off', run('config set enabled true')) };
  }
  const finding = settings.autoGenerate
    ? ok('settings', `provider ${settings.provider}`)
    : note('settings', 'titles are made only when you ask', run('config set autoGenerate true'));
  return { settings, finding };
}

export function checkNotifications(settings: Settings): Finding[] {
  try {
    if (settings.notify === 'desktop' || settings.notify === 'command') notifyingProgram(settings, '', process.env);
    return [];
  } catch (error) {
    const fix = settings.notify === 'command' ? run('config set notifyCommand "…"') : 'Install notify-send (libnotify)';
    return [problem('notify', causeOf(error), fix)];
  }
}
