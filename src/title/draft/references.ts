import { findTickets } from '../../text/tickets.ts';

const LINK = /@?https?:\/\/[!#-&*-;=?-Z\\^_a-z~]+/g;
const MARKDOWN_LINK = /!?\[([^[\]]{0,200})\]\((\S{1,500}?)\)/g;
const PATH = /(?<![\w./\\@~:-])@?(?:[A-Za-z]:|~)?[\w./\\@$[\]+-]*[/\\][\w./\\@$[\]+-]*(?::\d+(?:[:-]\d+)?)?/g;
const MENTION = /(?<![\w.])@(?=[\w.])(?![\w-]+\/)|(?<=\w)@(?=[\w.-]+\.\w{1,4}\b)(?![\w.-]+\.(?:com|org|net|io)\b)/g;
const NAMELESS_FILE = /^(?:index|main|mod|page|route|layout|__init__)\.\w+$/;

/** Shortens links, paths and @-mentions to the part that names them. */
export function shortenReferences(line: string): string {
  return line
    .replace(/#file:|(?<!\w)#(?=[a-z-]+\/)/g, '')
    .replace(MARKDOWN_LINK, (_, label: string, target: string) => findTickets(nameLink(target))[0] ?? label)
    .replace(/(?<=\w)(?=@https?:)/g, ' ')
    .replace(LINK, (link) => nameLink(link.replace(/^@|[.,:;!?]{1,3}$/g, '')) + (/[.,:;!?]$/.exec(link)?.[0] ?? ''))
    .replace(PATH, namePath)
    .replace(MENTION, (_, index: number, text: string) => (/\w/.test(text[index - 1] ?? '') ? ' ' : ''))
    .replace(/(?<=\w\.[a-z]{1,4})(?::\d+(?:[:-]\d+)?|#L\d+(?:-L?\d+)?)/g, '');
}

function nameLink(link: string): string {
  if (!URL.canParse(link)) return link.replace(/^https?:\/\//, '');
  const { host, pathname, search } = new URL(link);
  const [, repository, kind, number] =
    /([^/]+)(?:\/-)?\/(issues|pulls?|pull-requests|discussions|merge_requests)\/(\d+)/.exec(pathname) ?? [];
  if (number) return `${repository}${kind === 'merge_requests' ? '!' : '#'}${number}`;
  const ticket = /[/=]([A-Z][A-Z\d]+-\d+)(?:[/&?]|$)/.exec(pathname + search)?.[1];
  if (ticket) return ticket;

  const parts = pathname.split('/').filter(Boolean);
  if (!/^(?:www\.)?(?:github|gitlab|bitbucket|codeberg)\./.test(host) || !parts[1]) return host.replace(/^www\./, '');
  if (parts.includes('blob')) return parts.at(-1) ?? host;
  const name = parts[1].replace(/\.git$/, '');
  return parts[2] === 'commit' ? `${name}@${parts[3]?.slice(0, 7) ?? ''}` : name;
}

/** Shortens a path to its last part. `and/or`, `CI/CD`, `@scope/package` and a short route like `/api/users` stay. */
function namePath(match: string): string {
  const stop = match.endsWith('.') ? '.' : '';
  const path = match.replace(/(?::\d+(?:[:-]\d+)?|\.)$/, '');
  const parts = path.split(/^@|[/\\]/).filter((part) => /\w/.test(part));
  const last = parts.at(-1);
  if (last === undefined) return match;
  if (/\w\.[A-Za-z]\w{0,5}$|^\.\w/.test(last)) return parts.slice(NAMELESS_FILE.test(last) ? -2 : -1).join('/') + stop;
  const isFolder =
    /^(?:[~.]|[A-Za-z]:|\/(?:home|Users|tmp|var|opt|mnt)\/|@?src\/|@\/)|\/$/.test(path) ||
    (parts.length > 2 && path.length > 24);
  return isFolder ? last + stop : match;
}
