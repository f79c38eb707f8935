import { existsSync } from 'node:fs';
import { abbreviate } from '../../setup/edit/user-files.ts';
import { describeRefusal, isChange, isRefusal, uninstallTarget } from '../../setup/install.ts';
import { retire } from '../../setup/retire.ts';
import { targets, targetsNamed } from '../../setup/targets/index.ts';
import type { Target } from '../../setup/targets/types.ts';
import { settingsFile, statePaths } from '../../system/paths.ts';

export async function uninstall(names: string[]): Promise<void> {
  if (names.length > 0) {
    for (const target of targetsNamed(names)) {
      if (!uninstallAndReport(target)) console.log(`${target.label}: not installed`);
      if (target.closingWords?.uninstall) console.log(target.closingWords.uninstall);
    }
    return;
  }
  targets.forEach(uninstallAndReport);
  const { failures } = await retire();
  for (const failure of failures) fail(failure);
  console.log(`The watcher has stopped${failures.length > 0 ? '' : ', and every window has its own name back'}.`);
  const kept = { settings: settingsFile(), 'stored titles': statePaths().titles, history: statePaths().history };
  for (const [what, file] of Object.entries(kept)) {
    if (existsSync(file)) console.log(`Kept your ${what}: ${abbreviate(file)}`);
  }
}

/** False when there was nothing to say. */
function uninstallAndReport(target: Target): boolean {
  const outcomes = uninstallTarget(target);
  const changed = outcomes.filter(isChange).map(({ site }) => abbreviate(site.file));
  const refusals = outcomes.filter(isRefusal);
  if (changed.length > 0) console.log(`${target.label}: removed from ${changed.join(', ')}`);
  for (const refusal of refusals) {
    fail(`${target.label}: ${describeRefusal(refusal)}\nRemove what mentions alera-titles from it yourself.`);
  }
  const step = target.afterUninstall?.();
  if (step) console.log(`  ${abbreviate(step)}`);
  return changed.length + refusals.length > 0;
}

function fail(message: string): void {
  console.error(message);
  process.exitCode = 1;
}
