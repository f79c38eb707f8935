import type { Span } from './secrets.ts';

interface Assignment {
  name: string;
  operator: string;
  value: string;
  isQuoted: boolean;
  endsLine: boolean;
}

const NAME_AND_OPERATOR =
  /(?<![\w.-])([\w.-]+|密[码碼]|пароль)(\\?["']?\]?[ \t]{0,20}(?::=|=>|=(?!=)|:(?!:)|：)[ \t]{0,20}| is | (?=\S))/g;
// A quoted value may close on the next row.
const VALUE =
  /\\?"((?:[^"\\\n]|\\[^"\n]|\\"(?![,}\s]|$))+(?:\n[^"\n=]{1,100}(?="))?)|'([^'\n]+(?:\n[^'\n=]{1,100}(?='(?!\w)))?)|`([^`\n]+)|[!#-&(-_a-~][!-~]*/y;

const HINT = /key|token|secret|pass|pwd|credential|auth|sig|密[码碼]|пароль/i;
const SECRET_NAME =
  /secret(?:_|$)|passw(?:or)?[dt]|passphrase|密[码碼]|пароль|(?:token|_pwd|credentials?|(?:^|_)(?:pass|auth|sig)|(?:api|access|private|account|license|master|signing|encryption|auth|app|subscription)_?key)(?:_?\d+)?$/;
const HARMLESS_NAME =
  /_(?:file|path|dir|url|uri|id|name|type|length|field|hash|ttl|expiry|count|limit|policy)$|(?:^|_)(?:primary|foreign|sort|cache|partition|public|hot|prefix)_key$/;

/** A variable, a placeholder, a path, a call or a type, where a secret would be. */
const STAND_IN =
  /^(?:\$[{(]|\$[A-Z_]+$|<[A-Za-z _-]+>?$|\{[{\w.]*\}|[{[(]$|\[redacted\]|%\w+%$|\*+$|\.{3}|[~.]{0,2}\/[\w.-]+\/|[A-Z]:\\|(?:process\.env|os\.environ|self\.|this\.)|[A-Za-z_.]+[([](?:["']|[\w.]*[,)\]]|[\w.]*$)|(?:true|false|null|none|nil|undefined|string|str|required)\W*$)/i;

/** Values that their names give away: `API_KEY=…`, `"password": "…"`, `--token …`. */
export function findAssignedSecrets(text: string): Span[] {
  if (!HINT.test(text)) return [];
  const spans: Span[] = [];
  let skipTo = 0;
  for (const { index, 0: match, 1: name = '', 2: operator = '' } of text.matchAll(NAME_AND_OPERATOR)) {
    if (index < skipTo || !HINT.test(name) || !namesSecret(name)) continue;
    VALUE.lastIndex = index + match.length;
    const found = VALUE.exec(text);
    if (!found) continue;

    const end = VALUE.lastIndex;
    const quoted = found[1] ?? found[2] ?? found[3];
    const start = end - (quoted ?? found[0]).length;
    // In a URL the next parameter ends the value. Elsewhere only closing punctuation is not part of it.
    const trailer = /[?&]/.test(text.charAt(index - 1)) ? /[&#"'].*/ : /[,;.)"'`]{1,3}$/;
    const value = quoted ?? found[0].replace(trailer, '');
    const assignment = {
      name,
      operator,
      value,
      isQuoted: quoted !== undefined,
      endsLine: (text[end] ?? '\n') === '\n',
    };
    if (isSecret(assignment)) spans.push([start, start + value.length]);
    // Reading a long value again for each name inside it would take quadratic time.
    if (value.length > 200) skipTo = start + value.length;
  }
  return spans;
}

function namesSecret(name: string): boolean {
  const words = name
    .slice(-80)
    .replace(/([a-z])([A-Z])/g, '$1_$2')
    .replace(/[.-]/g, '_')
    .toLowerCase();
  const isKeyVariable = name === name.toUpperCase() && /(?:^|_)(?:key|token)(?:_|$)/.test(words);
  return !HARMLESS_NAME.test(words) && (isKeyVariable || SECRET_NAME.test(words));
}

/** `TOKEN=abc` is a secret, while `token: expired` and `token = nextToken` are prose and code. */
function isSecret({ name, operator, value, isQuoted, endsLine }: Assignment): boolean {
  if (value === '' || STAND_IN.test(value)) return false;
  const isOpaque = /^\S{6,}$/.test(value) && /[\d!@#$%^&*+]|^\w{24,}$/.test(value);
  if (operator === ' is ') return isOpaque;
  if (operator === ' ' && name.startsWith('--')) return isOpaque || (name === '--password' && endsLine);
  if (operator === ' ') return /^[\w!@#$%^&*+=]{16,}$/.test(value) && /(?:\d\D*){3}/.test(value);

  const isVariable = /^[A-Z\d]+_[A-Z\d_]+$/.test(name);
  if (operator === '=' || (isVariable && endsLine)) return true;
  if (isQuoted) return value.length >= 4;
  return isOpaque || (/pass|secret/i.test(name) && operator.includes(':') && endsLine);
}
