import { redact } from '../../secrets/redact.ts';
import { withoutSecrets } from '../../secrets/shown.ts';
import { stripControls } from '../../text/plain.ts';
import { TAG_NAMES } from '../request.ts';
import { isTitle } from './is-title.ts';

const MAX_REPLY_CHARACTERS = 256 * 1024;
const MAX_ANSWER_CHARACTERS = 2000;

const REASONING = '(?:\\w+:)?(?:think|thinking|thoughts?|reasoning|analysis|reflection|scratchpad)';
const REASONING_START = new RegExp(
  String.raw`[<◁]${REASONING}[>▷]|<\|begin_of_thought\|>|\[THINK\]|^Thinking\.\.\.$`,
  'im',
);
const REASONING_END = new RegExp(
  String.raw`[<◁]/${REASONING}[>▷]|<\|end_of_thought\|>|\[/THINK\]|^\.\.\.done thinking\.$|<\|channel\|>final<\|message\|>`,
  'im',
);

const TITLE =
  'titles?|título|titulo|titre|titel|titolo|tytuł|başlık|judul|tiêu đề|заголовок|название|назва|标题|標題|题目|タイトル|題名|제목|عنوان|العنوان|כותרת|शीर्षक';
const NAMES_TITLE = new RegExp(TITLE, 'i');
const QUALIFIER =
  '(?:(?:the|a|my|suggested|proposed|final|new|better|short|concise|terminal|tab|task|session|conversation|chat|window) ){0,3}';
const INTRODUCTION = String.raw`[^:：]{0,20}(?:(?:here(?:['’]s| is)|voici|aquí|aqui|ecco|hier ist|вот|以下是)[^:：]{0,40}(?:${TITLE})[^:：]{0,40}|(?:${TITLE}) ?(?:is|[wc]ould be|是|为|は))|I(?:['’]d| would)? (?:suggest|propose)`;
const LABEL = new RegExp(
  String.raw`^[*_#\s]*(?:${QUALIFIER}(?:${TITLE}|name|answer|output|subject|topic|label|task|assistant)(?: [^\s:]+(?:é|do|ion)| вкладки| сессии)?|(?:会话|对话|任务|标签页?|建议)(?:${TITLE})|${INTRODUCTION})[*_]* ?[:：](?:[*_]{2}(?=\s|$))?\s*`,
  'i',
);
const TAGGED =
  /(?:^|\n|: ?)[ \t]{0,8}<(\w*title|answer|output|result|response|b|strong)>([^<]*)(?:<\/\1>[ \t]*(?:\n|$)|$)/i;
/** A small model may open its reply with a tag from our request, closed or not, or repeat a whole tagged block. */
const OWN_BLOCK = new RegExp(String.raw`^\s*<(${TAG_NAMES})>[^]*?</\1>(?=\s*[^\s<])`);
const OWN_TAGS = new RegExp(String.raw`^(?:\s*</?(?:${TAG_NAMES})>:?)+([^]*?)(?:</?(?:${TAG_NAMES})>[^]*)?$`);
const NOISE =
  /^(?:(?:```|~~~)[^`]*$|[`\u2800-\u28ff ]+$|[-=*_]{3,}$|\(node:\d+\)|\(Use `node|Loaded cached credentials|\[?(?:[Ww]arn(?:ing)?|WARN(?:ING)?|[Ii]nfo|INFO|debug|DEBUG)[\]:])/;
const ANSWER_FIELD = /^(?:name|summary|result|response|answer)$/;
const WRAPPERS = [
  '""',
  "''",
  '``',
  '“”',
  '‘’',
  '„“',
  '„”',
  '«»',
  '‹›',
  '＂＂',
  '»«',
  '「」',
  '『』',
  '《》',
  '【】',
  '[]',
  '**',
  '__',
];

/**
 * The title in a provider's reply, or undefined when it holds none: prose, a refusal, a question or an error.
 * `source` is the conversation's text in the request, whose secrets the title must not repeat.
 */
export function cleanReply(raw: string, source = ''): string | undefined {
  if (raw.length > MAX_REPLY_CHARACTERS) return undefined;
  const answer = dropReasoning(stripControls(raw)).replace(/<\|\w+\|>|<\/s>|<end_of_turn>|\[end of text\]/g, '');
  if (answer.length > MAX_ANSWER_CHARACTERS) return undefined;

  const afterEcho = answer.replace(OWN_BLOCK, '');
  return (afterEcho !== answer && titleIn(afterEcho, source)) || titleIn(answer, source);
}

function titleIn(answer: string, source: string): string | undefined {
  const tagged = TAGGED.exec(answer)?.[2]?.trim() || OWN_TAGS.exec(answer)?.[1];
  const lines = (tagged ?? answer).split('\n').map((line) => line.replace(/\s+/g, ' ').trim());
  const line = pickLine([...new Set(lines)].filter((each) => each !== '' && !NOISE.test(each)));
  if (line === undefined) return undefined;
  const offered = unwrap(line);
  // Prose is refused before it loses any words, as what is left of it could pass for a title.
  if (!isTitle(redact(offered), line)) return undefined;
  return withoutSecrets(offered, source) || undefined;
}

/** Removes a model's thinking. Some servers omit its opening tag, and a token limit can cut off its closing tag. */
function dropReasoning(text: string): string {
  // A title may mention such a tag, as in "Strip <think> blocks".
  if (/^[^\n<]{1,40}\w <\/?\w+> [a-z][^\n<]{1,40}$/.test(text.trim())) return text;
  const parts = text.split(REASONING_END);
  const outside = parts.map((part, index) => {
    const start = part.search(REASONING_START);
    if (start !== -1) return part.slice(0, start);
    return index === parts.length - 1 ? part : '';
  });
  return outside.findLast((part) => part.trim() !== '') ?? '';
}

function pickLine(lines: string[]): string | undefined {
  const hasLeadIn = isLeadIn(lines[0] ?? '') && lines.length > 1;
  const [first, ...rest] = hasLeadIn ? lines.slice(1) : lines;
  if (first === undefined) return undefined;
  if (/^(?:\{\s*(?:"|\}|$)|\[\s*(?:["{\]]|$))/.test(first))
    return titleFromJson([first, ...rest].join('\n').replace(/(?<=[}\]])\n[^{}[\]]*$/, ''));
  if (rest.length === 0) return first;

  const labelled = [first, ...rest].filter((line) => LABEL.test(line) && NAMES_TITLE.test(line));
  if (labelled.length === 1 && rest.length <= 3) return labelled[0];
  const isExplained =
    rest.length <= 2 &&
    (NAMES_TITLE.test(rest[0] ?? '') ||
      /^(?:\(.*\)$|(?:This|It) (?:captures|reflects|summari[sz]es|describes|conveys|is (?:short|concise))|\W*(?:Explanation|Reason\w*|Note):|Let me know|Would you like|Hope th)/.test(
        rest[0] ?? '',
      ));
  const isListOfTitles = hasLeadIn && NAMES_TITLE.test(lines[0] ?? '') && /^(?:1[.)]|[-*•]) /.test(first);
  return isExplained || isListOfTitles ? first : undefined;
}

function isLeadIn(line: string): boolean {
  if (/^(?:sure|ok(?:ay)?|certainly|of course)[!.]?$|^[#* ]*title\**$/i.test(line)) return true;
  return (
    /[:：][*_]*$/.test(line) &&
    (NAMES_TITLE.test(line) || /\b(?:here you go|here it is|json|how about|suggest\w*)\W*$/i.test(line))
  );
}

function titleFromJson(json: string): string | undefined {
  let value: unknown;
  try {
    value = JSON.parse(json);
  } catch {
    return undefined;
  }
  if (Array.isArray(value)) value = value[0];
  if (typeof value === 'object' && value !== null) {
    const fields = Object.entries(value);
    // An HTTP error in JSON has a `title` field too, which is not our title.
    if (
      fields.some(([key, field]) =>
        /^(?:is_)?errors?$/.test(key) ? Boolean(field) : key === 'status' && Number(field) >= 400,
      )
    )
      return undefined;
    value = (fields.find(([key]) => NAMES_TITLE.test(key)) ?? fields.find(([key]) => ANSWER_FIELD.test(key)))?.[1];
    if (typeof value === 'object') return titleFromJson(JSON.stringify(value));
  }
  return typeof value === 'string' ? stripControls(value).replace(/\s+/g, ' ').trim() : undefined;
}

function unwrap(line: string): string {
  const bare = line
    .replace(/^(?:#{1,6}|[-*•●✦>]|\d[.)]) /, '')
    .replace(/(?<![.\s])[.。।!！]$/, '')
    .replace(/ \(\d words\)$/, '')
    .replace(/^\*\*([^*]+)\*\*$|^__([^_]+)__$/, '$1$2')
    .replace(LABEL, '')
    .replace(
      /^(?:the |a )?(?:\w+ )?title (?:is|(?:w|c)ould be):? (?=["“*])|^title [-–—=] |^[[【](?:title|标题)[\]】] ?/i,
      '',
    )
    .replace(/^\{ ?'?title'?: (["'].*["']) ?\}$|^\\boxed\{(.*)\}$|^\\"(.*)\\"$|^["“]([^"“”]*)$/, '$1$2$3$4')
    .trim();
  const unwrapped = isWrapped(bare) ? bare.slice(1, -1).trim() : bare;
  return unwrapped === line ? line.replace(/\*\*(\w[^*]*)\*\*|`([^`]+)`/g, '$1$2') : unwrap(unwrapped);
}

/** True if one pair of quotes or brackets encloses the whole text. `"Save" becomes "Apply"` has two pairs. */
function isWrapped(text: string): boolean {
  const close = text.at(-1) ?? '';
  if (text.length < 2 || !WRAPPERS.includes(text.charAt(0) + close)) return false;
  const inner = text.slice(1, -1);
  const next = inner.indexOf(close);
  if (next === -1) return true;
  if (close !== text.charAt(0)) return inner.slice(0, next).includes(text.charAt(0));
  return next === 0 || inner.charAt(next - 1) === ' ' || /^\w.\w$/.test(inner.slice(next - 1, next + 2));
}
