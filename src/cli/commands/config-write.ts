import { readFileSync } from 'node:fs';
import { causeOf, UserError } from '../../errors.ts';
import { readSettings } from '../../settings/read.ts';
import { parseValue } from '../../settings/validate.ts';
import { exportSettings, importSettings, writeSettings } from '../../settings/write.ts';
import { refreshOwnFiles } from '../../setup/own-files.ts';
import { readStdin } from '../stdin.ts';

export function set(key: string, typed: string): void {
  writeSettings([[key, parseValue(key, typed)]]);
  if (key === 'agentCommands') refreshOwnFiles();
}

export function exportAll(): void {
  process.stdout.write(exportSettings(readSettings()));
}

export async function importAll(file: string | undefined): Promise<void> {
  const text = file && file !== '-' ? readExport(file) : await readStdin('alera-titles config import < settings.json');
  const skipped = importSettings(text);
  refreshOwnFiles();
  if (skipped.length > 0) console.error(`Left out, as tied to one machine: ${skipped.join(', ')}. Use \`config set\`.`);
}

function readExport(file: string): string {
  try {
    return new TextDecoder().decode(readFileSync(file));
  } catch (error) {
    throw new UserError(`cannot read ${file}: ${causeOf(error)}`);
  }
}
