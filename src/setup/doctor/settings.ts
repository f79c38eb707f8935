import { causeOf } from '../../errors.ts';
import { note, ok, problem, run, type Finding } from '../../findings.ts';
import { readSettings } from '../../settings/read.ts';
import type { Settings } from '../../settings/schema.ts';

/** No settings where the file cannot be used. */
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
