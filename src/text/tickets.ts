const TICKET =
  /(?<![\w#&-])(?:[A-Z][A-Z\d]{1,9}-\d{1,7}|[A-Za-z]{2,10}-\d{3,7}|CVE-\d{4}-\d+|(?:[A-Za-z][\w.-]{0,38})?[#!]\d{1,7})(?![A-Za-z\d]|[.-]\d)|(?<=\b(?:[Ii]ssue|[Tt]icket|[Bb]ug|[Tt]ask|[Ss]tory|PR|MR|pr|[Pp]ull request)(?: number)? )\d{2,7}\b/g;
const STANDARD = /^(?:utf|sha|iso|aes|rsa|gpt|md|crc|ecma|ieee|es|tls|http|base|covid|x|win|cp|latin|top)-/i;

/** The ids of tickets, issues and pull requests in a text: `SHOP-12`, `#12`, `shop#12`, or the number in `issue 12`. */
export function findTickets(text: string): string[] {
  if (!/\d/.test(text)) return [];
  return [...new Set(text.match(TICKET))].filter((id) => !STANDARD.test(id));
}
