import { closest } from 'fastest-levenshtein';
import * as v from 'valibot';
import { UserError } from '../errors.ts';
import { isObject, parseObject, type JsonObject } from '../system/json.ts';
import { fields, type Field } from './schema.ts';

export function fieldOf(key: string): Field {
  const field = fields.get(key);
  if (field) return field;
  const keys = [...fields.keys()];
  const nearest = keys.find((known) => known.startsWith(`${key}.`)) ?? closest(key.slice(0, 100), keys);
  throw new UserError(`there is no setting ${JSON.stringify(key.slice(0, 100))}; did you mean "${nearest}"?`);
}

/**
 * Returns the value if it suits the key, or throws. The error never quotes free text, since it may be a secret put in
 * the wrong place.
 */
export function checkValue(key: string, value: unknown): unknown {
  const field = fieldOf(key);
  const [issue] = v.safeParse(field.schema, value).issues ?? [];
  if (!issue) return value;
  const path = field.kind === 'json' && v.getDotPath(issue);
  if (path) {
    const problem =
      issue.expected === 'never' ? 'is no known field' : issue.input === undefined ? 'is missing' : 'is not valid';
    throw new UserError(
      `${key}.${JSON.stringify(path.slice(0, 100)).slice(1, -1)} ${problem}; ${key} must be ${field.rule}`,
    );
  }
  const received = field.choices || field.range ? `, not ${JSON.stringify(value).slice(0, 40)}` : '';
  const nearest = nearestValid(field, value);
  throw new UserError(`${key} must be ${field.rule}${received}${nearest ? `; did you mean ${nearest}?` : ''}`);
}

/** Parses and checks a value that was typed on the command line or in the TUI. */
export function parseValue(key: string, typed: string): unknown {
  return checkValue(key, interpret(fieldOf(key), typed));
}

/** The inverse of `parseValue`. */
export function showValue(value: unknown): string {
  return typeof value === 'string' ? value : JSON.stringify(value);
}

/** The checked values of a nested settings object, by dotted key. */
export function flatten(nested: JsonObject, prefix = ''): [string, unknown][] {
  return Object.entries(nested).flatMap(([name, value]): [string, unknown][] => {
    const key = prefix + name;
    // `config set` writes nested objects. A dotted key for the same setting could then override what it wrote.
    if (name.includes('.') && fields.has(key)) throw new UserError(`write "${key}" as nested objects, without the dot`);
    const isGroup = isObject(value) && !fields.has(key) && (Object.keys(value).length > 0 || hasMembers(key));
    return isGroup ? flatten(value, `${key}.`) : [[key, checkValue(key, value)]];
  });
}

function hasMembers(group: string): boolean {
  return [...fields.keys()].some((key) => key.startsWith(`${group}.`));
}

function interpret({ kind }: Field, typed: string): unknown {
  switch (kind) {
    case 'switch':
      return switchFrom(typed) ?? typed;
    case 'number':
      return /^-?\d+(\.\d+)?$/.test(typed) ? Number(typed) : typed;
    case 'list':
      return typed.startsWith('[') ? parseObject(`{"list":${typed}}`)?.list : typed.split(/[\s,]+/).filter(Boolean);
    case 'json':
      return parseObject(typed);
    default:
      return typed;
  }
}

function switchFrom(typed: string): boolean | undefined {
  if (/^(true|on|yes)$/i.test(typed)) return true;
  return /^(false|off|no)$/i.test(typed) ? false : undefined;
}

function nearestValid({ kind, choices, range }: Field, value: unknown): string | undefined {
  const typed = showValue(value ?? '').slice(0, 100);
  if (kind === 'switch' && /^[01]$/.test(typed)) return String(typed === '1');
  if (choices) return String(switchFrom(kind === 'switch' ? typed : '') ?? closest(typed.toLowerCase(), choices));
  const number = Math.round(Number.parseFloat(typed));
  return range && !Number.isNaN(number) ? String(Math.min(range[1], Math.max(range[0], number))) : undefined;
}
