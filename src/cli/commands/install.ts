import { existsSync } from 'node:fs';
import { startWatcher } from '../../protocol/start-watcher.ts';
import { settingsOrDefaults } from '../../settings/read.ts';
import { abbreviate } from '../../setup/edit/user-files.ts';
import { adviceFor, describeRefusal, installTarget, isChange, isRefusal } from '../../setup/install.ts';
import { installHere } from '../../setup/managed/move.ts';
import { targetsNamed } from '../../setup/targets/index.ts';
import type { Target } from '../../setup/targets/types.ts';
import { statePaths } from '../../system/paths.ts';

export async function install(names: string[]): Promise<void> {
  const chosen = targetsNamed(names);
  if (await installHere()) await startWatcher({ neutral: false });
  chosen.forEach(installAndReport);
  if (existsSync(statePaths().stopped)) console.log('The watcher is stopped; run `alera-titles watch --daemon`.');
  else for (const { closingWords } of chosen) if (closingWords?.install) console.log(closingWords.install);
}

export function installAndReport(target: Target): void {
  const outcomes = installTarget(target);
  const written = outcomes.filter(isChange).map(({ site }) => abbreviate(site.file));
  const refusals = outcomes.filter(isRefusal);
  for (const refusal of refusals) console.error(`${target.label}: ${describeRefusal(refusal)}${adviceFor(refusal)}`);
  if (refusals.length > 0) {
    process.exitCode = 1;
    return;
  }
  console.log(`${target.label}: ${written.length > 0 ? `installed in ${written.join(', ')}` : 'already installed'}`);
  const step = target.nextStep?.();
  if (step) console.log(step.replace(/^/gm, '  '));
  const key = `agents.${target.name}.hooks` as const;
  if (settingsOrDefaults()[key] === false)
    console.log(`  It is ignored until \`alera-titles config set ${key} true\`.`);
}
