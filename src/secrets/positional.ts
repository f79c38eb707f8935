import { ACCOUNT, PASSWORD, SIGN_IN } from './names.ts';
import { looksLikePassword } from './nearby.ts';
import { isHarmlessAsValue, isOrdinary } from './ordinary.ts';
import { isPlainToken } from './plain-tokens.ts';
import type { Suspect } from './span.ts';
import { isStandIn } from './stand-ins.ts';
import { isCalledPublic } from './unlisted.ts';

// In every pattern here the first group is the secret, and it ends the match.
const ARGUMENT = String.raw`("[^"\n]{1,200}"|'[^'\n]{1,200}'|[^\s"'-]\S{0,200})`;
const SAME_COMMAND = String.raw`[^\n|;&]{0,200}? `;
const USER = String.raw`[\w.@+-]{1,60}`;
const ACCOUNT_NAME = new RegExp(`^(?:${ACCOUNT})$`, 'i');
const TAKES_PASSWORD = String.raw`mysql\w{0,5}|mariadb|mongo\w{0,7}|sshpass|(?:docker|podman|az|oc|helm registry|cf) login|7za?|(?:un)?rar|cqlsh|ipmitool|mosquitto_\w+|hydra`;

/** Commands and formats that always hold a password in this place. */
const CERTAIN = [
  // Options and arguments of commands.
  String.raw`\b(?:${TAKES_PASSWORD}) (?:${SAME_COMMAND})?-h?p(?:(?<!\b(?:mysql|mariadb)${SAME_COMMAND}-p) )?${ARGUMENT}`,
  String.raw`\b(?:(?:sqlcmd|bcp|(?:un)?zip|ipmitool|mosquitto_\w+) (?:${SAME_COMMAND})?-P|ldap\w+ (?:${SAME_COMMAND})?-w|redis-cli (?:${SAME_COMMAND})?-a|openssl ${SAME_COMMAND}-k|ssh-keygen (?:${SAME_COMMAND})?-[NP]|security ${SAME_COMMAND}-w) ${ARGUMENT}`,
  String.raw`\b(?:htpasswd -\w{0,3}b\w{0,3} \S+ \S+|net user \S+|(?:add_user|change_password|wpa_passphrase) \S+|vault login|secret set \S+ (?:-b|--body)|ConvertTo-SecureString(?: -String)?|(?:IDENTIFIED|identified)(?: \w+ \w+)? (?:BY|by(?= '))|AUTH(?: default)?) ${ARGUMENT}`,
  String.raw`\b(?:echo|printf)(?: -n)? ${ARGUMENT}(?= ?\| ?(?:sudo -\w?S|(?:sudo )?(?:ch)?passwd|[^\n|]{0,100}(?:-stdin|--with-token|secret )))`,
  String.raw`(?:\bsudo -S [^\n]{0,100}<<< ?|-pass\w{0,4} pass:|(?:-U|--user)[ =]["']?[\w\\/.-]{1,60}%|(?:-u|--user|--auth|http -a) ?["']?(?!\d|root:root|node:node)${USER}[:,](?!\d{1,5}\b))([^\s"']{1,200})`,
  String.raw`\b(?:(?:sqlplus|expdp|impdp|rman target) |oracle:thin:)\w+/([^\s@]{1,100})`,
  String.raw`(?<!\S)(?:-[uU]|--user(?:name)?) ?\S{1,60} -[pP] (?![\d:.]+\s|[\d:.]+$)(?<!mysql.{0,200})${ARGUMENT}`,
  String.raw`\bsnmp\w+ (?:${SAME_COMMAND})?-[cAX] ${ARGUMENT}`,
  String.raw` /(?:p|pass(?:word)?)[: ](\S+)`,
  // A password set off by commas, and the pair for HTTP basic authentication.
  String.raw`\b(?:my|our|one|the)(?: \w+)? password, ([^\s,]{6,100})(?=, (?!and |or |\w+,))`,
  String.raw`\b[Bb]asic auth(?: is|:)? ${USER}:([^\s/]{3,100})`,
  // Connection strings with no scheme.
  String.raw`\w:([^\s:@]{1,100})(?=@(?:tcp|unix)\()`,
  String.raw`(?<!\S)(?!mailto|npm|jsr|docker)[\w.-]{1,40}:([^\s:@/]{4,100})(?=@[a-z\d][\w-]{0,60}\.\w)`,
  // Arguments of functions.
  String.raw`(?:(?:auth ?= ?|login|authenticate|Auth|Credentials?)\(["']${USER}["']|(?:fill|type)\(["'][^\n,]{0,40}[Pp]ass[^\n,]{0,20}), ?["']([^"'\n]{1,200})`,
  String.raw`(?:(?:Password|Passphrase|Secret|hashpw|bcrypt\.(?:hash|compare)\w{0,4})\(b?|jwt\.\w+\(\w+, ?|WiFi\.\w+\([^\n,]{1,60}, ?|onnect\w{0,4}\((?:["'][^"'\n]{1,100}["'], ?){2})["']([^"'\n]{1,200})`,
  // A wallet's private key, which looks like a transaction's hash.
  String.raw`\b(?:wallet|private|import|signer)\b[^\n]{0,30}?(0x[a-f\d]{64})`,
  // A word, a number and a symbol in a row, as password rules ask for.
  String.raw`(?<![\w/.@#-])([A-Z][a-z]{2,20}(?:\d{1,6}[!@$%*]{1,3}|[!@$]\d{3,6}!?))(?![\w.]\w)`,
  // Lines of .pgpass and /etc/shadow, and password hashes.
  String.raw`^[\w.*-]{1,100}:(?:\d{4,5}|\*):[\w*-]+:[\w-]+:(\S+)`,
  String.raw`(\$(?:[156y]|2[aby]|apr1|argon2id?)\$[\w./$=,+]{16,})`,
].map((source) => new RegExp(source, 'gm'));

/** A user's name and then a word, after talk of signing in or after a well-known account. */
const PAIRS = [
  String.raw`(?:${SIGN_IN})(?: (?:with|as|using|is|are|con|com|avec|mit|details))?[:： ]{0,3}${USER}(?: ?/ ?|:| : | \| )`,
  String.raw`(?<![\w/.@-])(?:${ACCOUNT}|[\w.+-]{1,40}@[\w-]{1,40}\.[\w.]{2,20})(?: / |:|/)`,
  String.raw`(?:(?:${SIGN_IN}|connect|ssh)\b[^\n]{0,30}? as ${USER}|ssh (?:\w+ )?\w+@[\w.-]+),? (?:with|using|and) `,
  String.raw`(?:(?:log|sign) ?in with ${USER} and|cred(?:ential)?s(?: are|:)? (?:${ACCOUNT})(?: and|,)?) `,
].map((source) => new RegExp(String.raw`${source}([^\s/:，。][!-~]{2,100})`, 'gi'));

/** Places that hold harmless values more often than secrets. */
const POSSIBLE = [
  String.raw`(?<!\b(?:mkdir|cp|git|tsc|cargo|claude|gemini|qwen|copilot|pytest|ps|tmux|compose|netstat|nx)\b[^\n|;&]{0,60})(?<!\S)-[pP][ =]?${ARGUMENT}`,
  String.raw`\b(?:[Pp][Ii][Nn]|OTP|[Cc]ode)(?: is|:)? (\d{2,4}(?: \d{2,4}){1,5})`,
  String.raw`\w\((?:[^\n(),]{1,60}, ?){1,4}["']([^\s"']{4,100})(?=["'])`,
  String.raw`\w@[\w-]{1,40}\.[a-z]{2,10}(?:[,;] | (?=\S+$)|\t)([A-Za-z][!-~]{3,100})`,
  String.raw`\w(?<!\b(?:to|and|tests?|should|must|can|will|not|just|please|we|you|I)) pass ${ARGUMENT}`,
  String.raw`\b[Uu]: ?\S+,? [Pp]: ?${ARGUMENT}`,
  String.raw`\b[A-Z][A-Z\d_]{1,60}=${ARGUMENT}`,
  String.raw`(?:--[\w-]{0,30}(?:pass|token|secret|key|auth) |\b(?:key|auth)=|\bauth: (?=\S{1,100}(?:\s+\w{1,30}:|$)))${ARGUMENT}`,
  String.raw`[?&][pk]=([^\s&#"']{4,100})`,
  // `name:word`, but for Copilot's `#file:name.ts`, which attaches a file.
  String.raw`(?<![\w/.:@-])(?!(?<=#)file:[\w./-]{1,200}(?:\.[a-z]{1,6}|file)(?::[\d-]+)?[.,?]?(?!\S))[a-z][\w.-]{1,30}:([A-Za-z][!-~]{3,100})`,
].map((source) => new RegExp(source, 'g'));

/** Every pattern above needs one of these, so a plain sentence is spared the time to compile them. */
const HINT =
  /[-:=(/@$|!%*_\d]|net user|vault login|identified|auth|pass|cred|in with| as \S{1,61} (?:with|using|and) |[^\0-\x7f]/i;

const SECRET_COLUMN = new RegExp(String.raw`^\W*(?:${PASSWORD}|pass|pwd?|pin|secret|token|api[ _]?key)\W*$`, 'i');
const CELL_BORDER = /[|│,;\t]| {2,}/g;

/** Secrets that only their position gives away: in a command, after a user's name or in a table's column. */
export function findPositionalSecrets(text: string): Suspect[] {
  const suspects = text.includes('\n') ? findInColumns(text) : [];
  if (!HINT.test(text)) return suspects;
  const search = (
    patterns: RegExp[],
    judge: (value: string, match: string, start: number) => boolean | undefined,
  ): void => {
    for (const { index, 0: match, 1: argument = '' } of patterns.flatMap((pattern) => [...text.matchAll(pattern)])) {
      const value = /^(["']).*\1$/.test(argument) ? argument.slice(1, -1) : argument.replace(/[,;.)"'`]{1,3}$/, '');
      const start = index + match.length - argument.length + argument.indexOf(value);
      const isLikely = isStandIn(value) ? undefined : judge(value, match, start);
      if (isLikely !== undefined) suspects.push({ span: [start, start + value.length], isLikely });
    }
  };
  const isHarmless = (value: string): boolean => isHarmlessAsValue(value) || /^[\d:.]{1,15}$|\/|::/.test(value);
  search(CERTAIN, (value, match) => (/^AUTH|password, /.test(match) && isHarmlessAsValue(value) ? undefined : true));
  search(PAIRS, (value, match) =>
    (isHarmless(value) && !/^\d{6,}$/.test(value)) || (isOrdinary(value) && listsServices(match))
      ? undefined
      : !isPlainToken(value) || /^(?:cred|log|sign)/i.test(match),
  );
  search(POSSIBLE, (value, match, start) => {
    // A numbered name is usual in most of these places, as in `PYTHON=python3`.
    if (isHarmless(value) || (isOrdinary(value) && !/^[Uu]:/.test(match))) return undefined;
    const isLongEnough = /^-|^[Uu]:/.test(match) || /^[\w!@#$%^&*+=-]{11,}$/.test(value);
    return isLongEnough && (!isPlainToken(value) || looksLikePassword(value)) && !isCalledPublic(text, start);
  });
  return suspects;
}

/** Tells "login with Google and Office365" from "login with bob and Office365". */
function listsServices(pair: string): boolean {
  const first = /in with (\w+)(?: and | ?\/)/i.exec(pair)?.[1];
  return first !== undefined && !ACCOUNT_NAME.test(first) && (isOrdinary(first) || /^[A-Z]/.test(first));
}

/** The cells below a heading such as "password", in Markdown, CSV or a database's output. */
function findInColumns(text: string): Suspect[] {
  const suspects: Suspect[] = [];
  let heading: { column: number; width: number } | undefined;
  for (const { index, 0: row } of text.matchAll(/^.+/gm)) {
    if (/^[\s|+:=─┼├┤-]+$/.test(row)) continue;
    const cells = row.split(CELL_BORDER);
    if (heading?.width === cells.length) {
      const { column } = heading;
      const value = cells[column]?.trim() ?? '';
      const border = [...row.matchAll(CELL_BORDER)][column - 1];
      const start = index + row.indexOf(value, border?.index);
      const isValue = !isStandIn(value) && !isHarmlessAsValue(value);
      if (isValue) suspects.push({ span: [start, start + value.length], isLikely: !/[\s(]/.test(value) });
    } else {
      const isHeading = cells.length > 1 && cells.length < 30 && !/[=({]|,\s*$/.test(row);
      const column = isHeading ? cells.findIndex((cell) => cell.length < 30 && SECRET_COLUMN.test(cell)) : -1;
      heading = column === -1 ? undefined : { column, width: cells.length };
    }
  }
  return suspects;
}
