import { oneLine } from './text.ts';

export interface NameFields {
  title: string;
  project: string;
  agent: string;
  branch: string;
  state: string;
}

export function formatName(format: string, fields: NameFields, maxWidth: number): string {
  const name = format.replace(/\{(title|project|agent|branch|state)\}/g, (_, key: keyof NameFields) => fields[key]);
  return oneLine(name, maxWidth);
}
