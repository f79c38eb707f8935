import { hasLetters } from '../text/characters.ts';

const STAND_INS = [
  // Variables and placeholders.
  String.raw`your[_-][a-z_-]+$`,
  String.raw`\$[{(]|\$[A-Z_]+$|<[A-Za-z _-]+(?:>\W*)?$|\{[{\w.]*\}|[{[(]$|\[redacted|%\w+%$|\*+$|\.{3}`,
  // Paths, links and versions.
  String.raw`[~.]{0,2}\/[\w.-]+\/|[A-Z]:\\|[a-z.]+\/$|[\w-]+\/[\w/-]+\.[a-z]{1,4}$|https?:\/\/[^@]*$|[~^]?\d+\.\d+\.\d+$`,
  String.raw`[\w.-]+\.(?:[jt]sx?|py|rb|go|rs|java|php|json|ya?ml|txt|pem|md|html|vue)(?::[\d:]+)?$`,
  // Code: a property, a call, a constant or a type.
  String.raw`process\.env|@[a-z]+$|[A-Za-z]+\.[a-z]+\(\)|os\.environ|(?:self|this|req|request|settings|config|env)\.|[A-Za-z_.]*[A-Za-z_]{2}[([](?:["']|[\w.]*[(,)\]=]|[\w.]*$)`,
  String.raw`(?:true|false|yes|no|null|none|nil|undefined|string|str|required|include|omit|same-origin)\W*$`,
];
const STAND_IN = new RegExp(`^(?:${STAND_INS.join('|')})`, 'i');

/** True for text that takes a secret's place without being one, such as `$TOKEN` or `getToken()`. */
export function isStandIn(value: string): boolean {
  return (!hasLetters(value) && value.length < 6) || STAND_IN.test(value);
}
