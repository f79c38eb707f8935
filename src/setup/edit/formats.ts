import { isUtf8 } from 'node:buffer';
import { UserError } from '../../errors.ts';
import { entriesFormat } from './json-entries.ts';
import { lineFormat } from './line.ts';
import type { SharedFormat, SharedSite } from './site.ts';

export function formatOf(site: SharedSite): SharedFormat {
  return site.type === 'entries' ? entriesFormat(site) : lineFormat(site);
}

export function decode(content: Buffer | undefined, { encoding }: SharedFormat): string {
  if (!content) return '';
  if (content.includes(0) || (encoding === 'utf8' && !isUtf8(content))) {
    throw new UserError('it is not UTF-8 text; save it as UTF-8');
  }
  return content.toString(encoding);
}
