const TOKEN_SHAPES = [
  String.raw`sk-(?:ant|proj|or|svcacct|admin)-[\w-]{8,}`,
  String.raw`sk-(?!SK-)(?=[\w-]{0,40}[A-Z\d]|[a-z]{20})[\w-]{16,}`,
  String.raw`(?:[sr]k_(?:live|test)|whsec|gh[pousr]|github_pat|dckr_pat|sb_secret|lin_api|do[por]_v1|shp(?:at|ss|ca))_\w{10,}`,
  String.raw`(?:npm|hf|gsk|r8|sbp|ntn|figd|sgp|lsv2_pt|sntry[su])_[A-Za-z\d]{20}[\w=+/-]*`,
  String.raw`(?:gl(?:pat|rt|dt|ptt)|xox[a-z]|xapp|GOCSPX|AGE-SECRET-KEY|tskey)-[\w.-]{9,}\w`,
  String.raw`(?:xai|pplx|nvapi|pypi|tvly|csk)-(?=[\w-]{0,40}[A-Z\d]|[a-z]{20})[\w-]{20,}`,
  String.raw`(?:AKIA|ASIA)[A-Z\d]{16,}`,
  String.raw`(?:AIza|ATATT|dapi(?=[a-f\d]{32}))[\w=-]{20,}`,
  String.raw`(?:ya29|hvs|SG)\.[\w-]{20}[\w.-]*`,
  String.raw`eyJ[\w-]{8,}(?:\.[\w=-]+){0,4}`,
  String.raw`(?:key-|sk_|SK|pul-|fc-|rubygems_|pat[A-Za-z\d]{14}\.)[a-f\d]{32,}`,
  String.raw`(?:PMAK|NRAK|sq0[a-z]{3})-[\w-]{20,}`,
  String.raw`[a-f\d]{32}(?:-us\d{1,2}|\.[A-Za-z\d]{16})\b`,
  String.raw`[MNO][A-Za-z\d]{23,27}\.[\w-]{6}\.[\w-]{27,}`,
  String.raw`\d{8,10}:(?=[\w-]{0,34}[A-Z])[\w-]{33,}`,
];

/** Matches the tokens of well-known vendors. */
export const TOKEN = new RegExp(String.raw`(?<![A-Za-z\d])(?:${TOKEN_SHAPES.join('|')})`, 'g');

export function startsWithToken(text: string): boolean {
  return text.search(TOKEN) === 0;
}

/** Base64 switches between capitals, small letters and digits far more often than a name or a path does. */
export function looksRandom(run: string, switchesPerCharacter: number): boolean {
  const share = (pattern: RegExp): number => (run.match(pattern)?.length ?? 0) / run.length;
  const [small, capital] = [share(/[a-z]/g), share(/[A-Z]/g)];
  // Random text that happens to switch little can still be told from words by its few vowels.
  const enough = share(/[aeiou]/gi) < (small + capital) / 4 ? 0.35 : switchesPerCharacter;
  return /\d/.test(run) && small > 1 / 8 && capital > 1 / 5 && share(/[A-Z]+|[a-z]+|\d+/g) > enough;
}
