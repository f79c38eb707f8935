import { readFileSync } from 'node:fs';
import { causeOf, UserError } from '../../errors.ts';
import { NEEDED_SETTING } from '../../settings/schema.ts';
import { parseValue } from '../../settings/validate.ts';
import { exportSettings, importSettings, writeSettings } from '../../settings/write.ts';
import { readStdin } from '../terminal.ts';

export async function set(key: string, typed: string): Promise<void> {
  writeSettings([[key, parseValue(key, typed)]]);
  if (key === 'agentCommands') await refreshShellFiles();
}

export function exportAll(): void {
  process.stdout.write(exportSettings());
}

export async function importAll(file: string | undefined): Promise<void> {
  const text =
    file && file !== '-' ? readExportFile(file) : await readStdin('alera-titles config import < settings.json');
  const { changed, skipped, settings } = importSettings(text);
  if (changed.includes('agentCommands')) await refreshShellFiles();
  console.log(changed.length > 0 ? `Changed: ${changed.join(', ')}` : 'Nothing changed.');
  for (const choice of [`provider ${settings.provider}`, `notify ${settings.notify}`]) {
    const needed = NEEDED_SETTING[choice];
    if (needed && !settings[needed]) console.error(`The choice \`${choice}\` needs \`config set ${needed} …\`.`);
  }
  if (skipped.length > 0) console.error(`Left out, as tied to one machine: ${skipped.join(', ')}. Use \`config set\`.`);
}

/** The installed shell hooks hold a copy of `agentCommands`, so they are written again when it changes. */
async function refreshShellFiles(): Promise<void> {
  (await import('../../setup/managed/refresh.ts')).refreshOwnFiles();
}

function readExportFile(file: string): string {
  try {
    return new TextDecoder().decode(readFileSync(file));
  } catch (error) {
    throw new UserError(`cannot read ${file}: ${causeOf(error)}`);
  }
}
