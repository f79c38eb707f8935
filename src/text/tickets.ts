const TICKET =
  /(?<![\w#&-])(?:[A-Z][A-Z\d]{1,9}-\d{1,7}|[A-Za-z]{2,10}-\d{3,7}|CVE-\d{4}-\d+|(?:[A-Za-z][\w.-]{0,38})?[#!]\d{1,7})(?![A-Za-z\d]|[.-]\d)|(?<=\b(?:[Ii]ssue|[Tt]icket|[Bb]ug|[Tt]ask|[Ss]tory|PR|MR|pr|[Pp]ull request)(?: number)? )\d{2,7}\b(?![.-]\d)/g;
const STANDARD = /^(?:utf|sha|iso|aes|rsa|gpt|md|crc|ecma|ieee|es|tls|http|base|covid|x|win|cp|latin|top)-/i;
const COLOUR = String.raw`(?:colou?r|background|bg|fill|stroke|border|shadow|gr[ae]y|black|white|dark(?:er)?|light(?:er)?|hex)s?\b`;
const DIGITS = String.raw`#(?:\d{3}|\d{6})\b`;
/** `#333` beside a word for colour, `#000`, and the number in `step #2`. In "the colour bug #333" it is still a ticket. */
const LOOK_ALIKE = new RegExp(
  String.raw`(?<=\b${COLOUR}[^.\n]{0,30}(?:[:=]|\b(?:to|be|is|like|of|from|or|and|not|with|use|solid|\dpx|${COLOUR}))[ '"\x60]{0,2})${DIGITS}|${DIGITS}(?= (?:(?:as|for) (?:\w+ ){0,2})?${COLOUR}(?! \w))|(?<!\w)#0\d+|(?<=\b(?:step|option|point|rule|line|row|phase|number) )#\d\d?\b`,
  'gi',
);

/** The ids of tickets, issues and pull requests in a text: `SHOP-12`, `#12`, `shop#12`, or the number in `issue 12`. */
export function findTickets(text: string): string[] {
  if (!/\d/.test(text)) return [];
  const plain = text.includes('#') ? text.replace(LOOK_ALIKE, '') : text;
  return [...new Set(plain.match(TICKET))].filter((id) => !STANDARD.test(id));
}
