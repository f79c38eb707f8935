import { causeOf } from '../../errors.ts';
import { isOurFile } from '../edit/ownership.ts';
import { allReceipts, digestOf, saveReceipt, type Receipt } from '../edit/receipts.ts';
import { checkWritable, readUserFile, writeUserFile } from '../edit/user-files.ts';
import { targets } from '../targets/index.ts';

/**
 * Brings installed plugins and shell hooks up to date with this build and the settings. It installs nothing new, and
 * an older file that cannot be replaced stops no command.
 */
export function refreshOwnFiles(): void {
  for (const receipt of allReceipts()) {
    try {
      refresh(receipt);
    } catch (error) {
      console.error(`alera-titles: cannot update ${receipt.site.file}: ${causeOf(error)}`);
    }
  }
}

function refresh(receipt: Receipt): void {
  const { site } = receipt;
  if (site.type !== 'file') return;
  const wanted = targets.find(({ name }) => name === receipt.target)?.ownFiles() ?? [];
  // The file may have been installed with other variables. Those change only the start of its path.
  const [nearest] = wanted.toSorted((a, b) => sharedEnd(b.file, site.file) - sharedEnd(a.file, site.file));
  const present = readUserFile(site.file);
  if (!nearest || sharedEnd(nearest.file, site.file) === 0 || !present || !isOurFile(site, present)) return;
  if (present.toString() === nearest.content) return;
  checkWritable(site.file);
  writeUserFile(site.file, Buffer.from(nearest.content));
  saveReceipt({ ...receipt, digest: digestOf(nearest.content) });
}

/** How many parts two paths have in common, counted from the end. */
function sharedEnd(a: string, b: string): number {
  const [first = [], second = []] = [a, b].map((path) => path.split('/').toReversed());
  const differing = first.findIndex((part, index) => part !== second[index]);
  return differing < 0 ? first.length : differing;
}
