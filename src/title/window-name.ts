import { UNSPACED } from '../text/characters.ts';
import { fitLabels } from '../text/labels.ts';
import { oneLine } from '../text/plain.ts';
import { cutNeatly, idsIn, shorten } from '../text/shorten.ts';
import { displayWidth } from '../text/width.ts';

export interface NameFields {
  title: string;
  project: string;
  agent: string;
  branch: string;
  state: string;
}

type Field = keyof NameFields;

const FIELD = /\{(title|project|agent|branch|state)\}/g;
const EMPTY = '\0';
const MAX_FORMAT_CHARACTERS = 200;
const MIN_FIELD_WIDTH = 4;
const UNSPACED_TEXT = new RegExp(`[${UNSPACED}]{2}`);

/** Fills in a format such as `{project}: {title}` and fits the result to `maxWidth` columns. */
export function formatName(format: string, fields: NameFields, maxWidth: number): string {
  const template = dropEmptyFields(oneLine(format, MAX_FORMAT_CHARACTERS), fields);
  const values = { ...fields };
  const used = Array.from(template.matchAll(FIELD), ([, field]) => field as Field);
  for (const field of used) values[field] = oneLine(fields[field]);

  // All fields are filled in one pass, so that `{agent}` inside a title is not replaced.
  const fill = (): string => template.replace(FIELD, (_, field: Field) => values[field]);
  const shrink = (field: Field, floor: number): void => {
    const excess = displayWidth(fill()) - maxWidth;
    if (excess <= 0) return;
    const share = Math.ceil(excess / used.filter((other) => other === field).length);
    const width = Math.max(floor, displayWidth(values[field]) - share);
    values[field] = shorten(oneLine(fields[field]), width, field === 'title' ? dropWords : cutNeatly);
  };

  if (used.includes('title')) shrink('title', Math.max(Math.ceil(maxWidth / 2), displayWidth(idsIn(values.title)) + 1));
  const others = used.filter((field) => field !== 'title');
  others.sort((a, b) => displayWidth(values[b]) - displayWidth(values[a]));
  for (const field of others) shrink(field, MIN_FIELD_WIDTH);
  return shorten(fill(), maxWidth);
}

/** Fits a title as the tab bar fits a label. Text without spaces is cut, but not inside a Latin word. */
function dropWords(title: string, width: number): string {
  if (UNSPACED_TEXT.test(title)) {
    const shown = cutNeatly(title, width);
    return /\w/.test(title.charAt(shown.length - 1)) ? shown.replace(/(?<=\S) ?\b\w+…$/, '…') : shown;
  }
  return fitLabels([title])[0]?.(width) ?? title;
}

/** Removes each empty field from a format, with its brackets and one of the separators beside it. */
function dropEmptyFields(format: string, fields: NameFields): string {
  return format
    .replace(FIELD, (placeholder, field: Field) => (oneLine(fields[field]) === '' ? EMPTY : placeholder))
    .replace(/\0(?:[ :|/@,·•–—>›»-]*\0)+/g, EMPTY)
    .replace(/(?<=[[(<])\0[ :|/@,·•–—-]+|[ :|/@,·•–—-]+\0(?=[\])>])/g, '')
    .replace(/\[\0\]|\(\0\)|<\0>|[#@]\0/g, EMPTY)
    .replace(/^(?:\0[ :|/@,·•–—>›»-]*)+|(?:[ :|/@,·•–—>›»-]*\0)+$/g, '')
    .replace(/([ :|/@,·•–—>›»-]*)\0([ :|/@,·•–—>›»-]*)/g, (_, before: string, after: string) =>
      after.includes(' ') && (before.trim() === '' || !before.includes(' ')) ? after : before || after,
    )
    .trim();
}
