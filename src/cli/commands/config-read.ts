import { readSettings } from '../../settings/read.ts';
import { fieldOf, showValue } from '../../settings/validate.ts';
import { settingsFile } from '../../system/paths.ts';

export function get(key: string): void {
  fieldOf(key);
  console.log(showValue(new Map<string, unknown>(Object.entries(readSettings())).get(key)));
}

export function list(): void {
  const lines = Object.entries(readSettings()).map(([key, value]) => `${key} = ${JSON.stringify(value)}`);
  console.log(lines.join('\n'));
}

export function path(): void {
  console.log(settingsFile());
}
