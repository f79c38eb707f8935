import { PASSWORD } from './names.ts';
import { isHarmlessAsValue } from './ordinary.ts';
import { isPlainToken } from './plain-tokens.ts';
import { looksRandom } from './shapes.ts';
import type { Span } from './span.ts';
import { isStandIn } from './stand-ins.ts';

interface Assignment {
  name: string;
  operator: string;
  value: string;
  isQuoted: boolean;
  endsLine: boolean;
}

const KEY = 'токен|ключ|密[钥鑰]|秘钥|令牌|トークン|토큰';
const SPACED_KEY = String.raw`\b(?:api|access|secret|license|idempotency|cache) key\b`;
const OPERATORS = [
  // A type, an attribute or the next field may stand between a name and its value.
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

const HINT = new RegExp(
  `key|token|secret|pass|ps?w|cred|auth|sig|salt|mnemonic|_p(?:at|k|in)\\b|psk|hmac|seed|pepper|appid|code=|${PASSWORD}|${KEY}`,
  'i',
);
const SECRET_NAME = new RegExp(
  String.raw`secret(?:_|$)|passw(?:or)?[dt]|passphrase|${PASSWORD}|(?:token|mnemonic|cred(?:ential)?s?|psk|ps?wd?|_(?:pass|auth|sig|salt|pat|pepper|pin)|(?:api|access|private|account|license|master|signing|encryption|auth|app|subscription)_?key)(?:_?\d+)?$`,
);
/** These names have harmless uses too, so their value must look like a secret. */
const DOUBTFUL_NAME = new RegExp(`(?:^|_)(?:keys?|signature|sig|salt|auth|pass|pwd?|pk|seed|hmac|appid|code|${KEY})$`);
const ANY_PASSWORD = new RegExp(`pass|secret|${PASSWORD}`, 'i');
const HARMLESS_NAME =
  /_(?:file|path|dir|url|uri|id|name|type|rounds|cost|size|min|max|days|len|length|field|hash|ttl|expiry|count|limit|policy|prefix|expires_in|expiration|timeout|enabled|backend|provider|issuer|audience|encoder|algorithm|location|header|mode|format|version|region|store|endpoint|host|lifetime|[jt]sx?|py|rb|go|rs|java|php)$|(?:^|_)(?:primary|foreign|sort|cache|partition|public|hot|prefix|idempotency|s3|object)_key$|_tokens$/;

/** Secrets in code and settings, known by their names: `API_KEY=…`, `"password": "…"`, `--token …`. */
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
  // One Base64 key in 64 starts with a slash, and must not be taken for a path.
  if (/^\/[A-Za-z\d+/]{39,}=*$/.test(value) && looksRandom(value, 0.42)) return true;
  if (isStandIn(value) || value === name || /^[A-Z]{2,10}-\d{1,5}$/.test(value)) return false;
  const isOpaque = /^(?![a-z]+!+$)\S{6,}$/.test(value) && /[\d!@#$%^&*+]|^\w{24,}$/.test(value);
  const isLongAndOpaque = /^[\w!@#$%^&*+=-]{12,}$/.test(value) && !isPlainToken(value);
  if (judgeName(name) === 'doubtful') {
    const isShortForm =
      /^(?:pass|pwd?|auth|sig)$/i.test(name) &&
      (operator.trim() === '=' || isQuoted) &&
      value.length > 2 &&
      !/^[a-z]+\.\w/.test(value);
    const isCommit = /^[a-f\d]{40}$/.test(value) && operator.trim() === '';
    return isShortForm || (isLongAndOpaque && !isCommit) || (/^p/i.test(name) && operator.includes(':') && isOpaque);
  }
  if (/^(?: is|[是为為は])/.test(operator)) return isOpaque;
  if (/^["'], ?$/.test(operator))
    return isOpaque || (/^[A-Z]+_[A-Z_]+$/.test(name) && /^[a-z]+$/i.test(value) && /[a-z]/.test(value));
  if (operator.trim() === '') {
    if (name.startsWith('--')) return isOpaque || (name === '--password' && endsLine);
    return isLongAndOpaque || (/key$/i.test(name) && /^[\da-f-]{36}$/i.test(value));
  }

  const isVariable = /^[A-Z\d]+_[A-Z\d_]+$/.test(name);
  if (operator === '=' || operator === '>' || (isVariable && (endsLine || value.length >= 8))) return true;
  if (isQuoted) return value.length >= 4;
  if (
    isHarmlessAsValue(value) ||
    (/token$/i.test(name) && /^[a-z]+(?:-[a-z]+)+-\d+$/.test(value)) ||
    /^[A-Z]{1,2}\d{3,4}$/.test(value)
  )
    return false;
  const isCode = operator.includes('=') && /^[a-z_]\w*(?:\.|pass|Pass|pw|Pw)|^pass/.test(value);
  return isOpaque || (ANY_PASSWORD.test(name) && endsLine && !isCode);
}
