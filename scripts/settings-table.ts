// Writes the table in docs/settings.md from the schema. With --check, fails if it is out of date.
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { agents } from '../src/agents/index.ts';
import { packageRoot } from '../src/package.ts';
import { fields } from '../src/settings/schema.ts';

const sample = agents[0] ?? { name: '', label: '' };

const rows = [...fields]
  .filter(([key]) => !key.startsWith('agents.') || key.startsWith(`agents.${sample.name}.`))
  .map(([key, { kind, initial, description, rule }]) => {
    const value = Array.isArray(initial) ? initial.join(', ') : typeof initial === 'object' ? '' : String(initial);
    const meaning = description.replace(sample.label, 'that agent') + (/choice|number/.test(kind) ? ` (${rule})` : '');
    return `| \`${key.replace(`.${sample.name}.`, '.NAME.')}\` | ${value && `\`${value}\``} | ${meaning} |`;
  });
const table = ['<!-- table -->', '| Key | Default | Meaning |', '|---|---|---|', ...rows, '<!-- /table -->'].join('\n');

const page = join(packageRoot, 'docs', 'settings.md');
const before = readFileSync(page, 'utf8');
const after = before.replace(/<!-- table -->[^]*<!-- \/table -->/, () => table);
if (!process.argv.includes('--check')) {
  writeFileSync(page, after);
} else if (after !== before) {
  console.error('docs/settings.md is out of date; run `npm run format`.');
  process.exitCode = 1;
}
