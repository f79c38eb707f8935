import { looksRandom } from './shapes.ts';
import type { Span } from './span.ts';

interface Assignment {
  name: string;
  operator: string;
  value: string;
  isQuoted: boolean;
  endsLine: boolean;
}

const PASSWORD = 'contraseña|senha|mot de passe|hasło|пароль|密[码碼]|パスワード|비밀번호';
const KEY = 'токен|ключ|密[钥鑰]|秘钥|令牌|トークン|토큰';
const SPACED_KEY = String.raw`\b(?:api|access|secret|license) key\b`;
const OPERATORS = [
  // A type, an argument, an attribute or a second field may stand between the two.
  String.raw`: ?[Ss]tr(?:ing)? = |["'], ?(?=["'])|" value=|\n[ \t]{0,20}value: |>(?=[^\s<]{1,200}</)`,
  String.raw`\\?["']?\]?\*{0,2}[ \t]{0,20}(?::=|=>|=(?!=)|:(?!:)(?:\*\*(?= ))?|：)[ \t]{0,20}(?:\n[ \t]{0,20}(?=["']))?`,
  String.raw` is:? |[是为為は][:： ]?|\s(?=\S)|(?<=[码碼])(?=\w)`,
];
const NAME_AND_OPERATOR = new RegExp(
  String.raw`(${PASSWORD}|${KEY}|${SPACED_KEY}|(?<![\w.-])[\w.-]+)(${OPERATORS.join('|')})`,
  'gi',
);
// A quoted value may close on the next row.
const VALUE =
  /\\?"((?:[^"\\\n]|\\[^"\n]|\\"(?![,}\s]|$))+(?:\n[^"\n=]{1,100}(?="))?)|'([^'\n]+(?:\n[^'\n=]{1,100}(?='(?!\w)))?)|`([^`\n]+)|[!#-&(-_a-~\u00c0-\u052f][!-~\u00c0-\u052f]*/y;

const HINT = new RegExp(`key|token|secret|pass|pw|credential|auth|sig|salt|mnemonic|${PASSWORD}|${KEY}`, 'i');
const SECRET_NAME = new RegExp(
  String.raw`secret(?:_|$)|passw(?:or)?[dt]|passphrase|${PASSWORD}|(?:token|mnemonic|credentials?|_(?:pwd?|pass|auth|sig|salt)|(?:api|access|private|account|license|master|signing|encryption|auth|app|subscription)_?key)(?:_?\d+)?$`,
);
/** These are ordinary words too, so their values must look the part. */
const DOUBTFUL_NAME = new RegExp(`(?:^|_)(?:key|signature|sig|salt|auth|pass|pwd?|${KEY})$`);
const ANY_PASSWORD = new RegExp(`pass|secret|${PASSWORD}`, 'i');
const ENDS_IN_PASSWORD = new RegExp(`(?:passw(?:or)?[dt]|${PASSWORD})$`, 'i');
const HARMLESS_NAME =
  /_(?:file|path|dir|url|uri|id|name|type|length|field|hash|ttl|expiry|count|limit|policy|prefix|expires_in|expiration|timeout|enabled|[jt]sx?|py|rb|go|rs|java|php)$|(?:^|_)(?:primary|foreign|sort|cache|partition|public|hot|prefix)_key$/;

/** A variable, a placeholder, a path, a ticket, a version, a call or a type, where a secret would be. */
const STAND_IN =
  /^(?:\$[{(]|\$[A-Z_]+$|<[A-Za-z _-]+>?$|\{[{\w.]*\}|[{[(]$|\[redacted\]|%\w+%$|\*+$|\.{3}|[~.]{0,2}\/[\w.-]+\/|[A-Z]:\\|[\w-]+\/[\w/-]+\.[a-z]{1,4}$|[A-Z]{2,10}-\d{1,5}$|[~^]?\d+\.\d+\.\d+$|(?:process\.env|os\.environ|self\.|this\.)|[A-Za-z_.]+[([](?:["']|[\w.]*[,)\]]|[\w.]*$)|(?:true|false|null|none|nil|undefined|string|str|required|include|omit|same-origin)\W*$)/i;

/** Letters and digits, but no file, algorithm or standard, which is what follows "password" in a task. */
const PASSWORD_LIKE = /^(?=.*\d)(?=.*[^\d\s.:-])(?!argon|pbkdf|sha-?\d|base64|oauth|.*(?:\/|\.[a-z]{1,4}$))\S{6,}$/i;

/** Values that their names give away: `API_KEY=…`, `"password": "…"`, `--token …`. */
export function findAssignedSecrets(text: string): Span[] {
  if (!HINT.test(text)) return [];
  const spans: Span[] = [];
  let skipTo = 0;
  for (const { index, 0: match, 1: name = '', 2: operator = '' } of text.matchAll(NAME_AND_OPERATOR)) {
    if (index < skipTo || !HINT.test(name) || judgeName(name) === 'harmless') continue;
    VALUE.lastIndex = index + match.length;
    const found = VALUE.exec(text);
    if (!found) continue;

    const end = VALUE.lastIndex;
    const quoted = found[1] ?? found[2] ?? found[3];
    const start = end - (quoted ?? found[0]).length;
    // In a URL the next parameter ends the value. Elsewhere only closing punctuation is not part of it.
    const trailer = /[?&]/.test(text.charAt(index - 1)) ? /[&#"'].*/ : operator === '>' ? /<\/.*/ : /[,;.)"'`]{1,3}$/;
    const value = quoted ?? found[0].replace(trailer, '');
    const assignment = {
      name,
      operator,
      value,
      isQuoted: quoted !== undefined,
      endsLine: /^(?:$|\n| +#)/.test(text.slice(end, end + 20)),
    };
    if (isSecret(assignment)) spans.push([start, start + value.length]);
    // Reading a long value again for each name inside it would take quadratic time.
    if (value.length > 200) skipTo = start + value.length;
  }
  return spans;
}

function judgeName(name: string): 'secret' | 'doubtful' | 'harmless' {
  const words = name
    .slice(-80)
    .replace(/([a-z])([A-Z])/g, '$1_$2')
    .replace(/[ .-]/g, '_')
    .toLowerCase();
  if (HARMLESS_NAME.test(words)) return 'harmless';
  const isKeyVariable = name === name.toUpperCase() && /(?:^|_)(?:key|token)(?:_|$)/.test(words);
  if (isKeyVariable || SECRET_NAME.test(words)) return 'secret';
  return DOUBTFUL_NAME.test(words) ? 'doubtful' : 'harmless';
}

/** `TOKEN=abc` is a secret, while `token: expired` and `token = nextToken` are prose and code. */
function isSecret({ name, operator, value, isQuoted, endsLine }: Assignment): boolean {
  // One key in 64 starts with a slash, as a path does.
  if (/^\/[A-Za-z\d+/]{39,}=*$/.test(value) && looksRandom(value, 0.42)) return true;
  if (value === '' || STAND_IN.test(value)) return false;
  const isOpaque = /^(?![a-z]+!+$)\S{6,}$/.test(value) && /[\d!@#$%^&*+]|^\w{24,}$/.test(value);
  const isLongAndOpaque = /^[\w!@#$%^&*+=]{16,}$/.test(value) && /(?:\d\D*){3}/.test(value);
  if (judgeName(name) === 'doubtful') {
    const isShortForm = /^(?:pass|pwd?|auth|sig)$/i.test(name) && (operator === '=' || isQuoted);
    const isCommit = /^[a-f\d]{40}$/.test(value) && operator.trim() === '';
    return isShortForm || (isLongAndOpaque && !isCommit) || (/^p/i.test(name) && operator.includes(':') && isOpaque);
  }
  if (/^(?: is|[是为為は]|["'], ?$)/.test(operator)) return isOpaque;
  if (operator.trim() === '') {
    if (name.startsWith('--')) return isOpaque || (name === '--password' && endsLine);
    if (ENDS_IN_PASSWORD.test(name) && PASSWORD_LIKE.test(value)) return true;
    return isLongAndOpaque || (/key$/i.test(name) && /^[\da-f-]{36}$/i.test(value));
  }

  const isVariable = /^[A-Z\d]+_[A-Z\d_]+$/.test(name);
  if (operator === '=' || operator === '>' || (isVariable && (endsLine || value.length >= 8))) return true;
  if (isQuoted) return value.length >= 4;
  const isCode = operator.includes('=') && /^[a-z_]\w*(?:\.|pass|Pass|pw|Pw)|^pass/.test(value);
  return isOpaque || (ANY_PASSWORD.test(name) && endsLine && !isCode);
}
