import { describeRefusal, isChange, isRefusal, uninstallTarget } from '../../setup/outcomes.ts';
import { allReceipts } from '../../setup/receipts.ts';
import { targets, targetsNamed } from '../../setup/targets/index.ts';
import { abbreviate } from '../../setup/user-files.ts';
import { suspendWatcher } from './stop.ts';

export async function uninstall(names: string[]): Promise<void> {
  const installed = targets.filter(({ name }) => allReceipts().some((receipt) => receipt.target === name));
  for (const target of names.length > 0 ? targetsNamed(names) : installed) {
    const outcomes = uninstallTarget(target);
    const changed = outcomes.filter(isChange).map(({ site }) => abbreviate(site.file));
    for (const refusal of outcomes.filter(isRefusal)) {
      console.error(`${target.label}: ${describeRefusal(refusal)}`);
      process.exitCode = 1;
    }
    console.log(`${target.label}: ${changed.length > 0 ? `removed from ${changed.join(', ')}` : 'nothing removed'}`);
  }
  if (names.length === 0) await suspendWatcher();
}
