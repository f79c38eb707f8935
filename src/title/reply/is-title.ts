import { REDACTED } from '../../secrets/redact.ts';
import { hasLetters } from '../../text/characters.ts';
import { wordSet } from '../../text/lazy.ts';
import { countCharacters, MAX_TITLE_CHARACTERS } from '../../text/plain.ts';
import { isSmallTalk } from '../prompt/small-talk.ts';

const MAX_WORDS = 12;
const MAX_SENTENCE_WORDS = 9;

/** Signs that a reply speaks to the user, which a title never does. */
const SPEECH = [
  /^(?:I|We|You|It|There|That|Here)(?:['’][a-z]{1,2}| (?:am|is|are|was|have|has|had|can|cannot|could|will|would|do|did|need|must|should|may|seems?|looks|appears|see|think|understand|apologi[sz]e|found|fixed|added|[a-z]{3,}ed|don|won|couldn)\b)/,
  /^(?:sorry|sure|certainly|okay|ok|yes|no|hello|hi|hey|thanks|great|absolutely|well|hmm|oops|done|understood|of course|got it)(?:[,!.:]| [—–-] | I\b| but\b)/i,
  /^(?:please(?! wait \w+$)|unfortunately|apologies|my apologies|as an? (?:ai|language|large)|let me|thank you(?: for|,)|(?:can|could|would|do) you|the user (?:is|wants|asks|has|needs)|based on (?:the|your)|to (?:fix|do|solve) (?:this|that)|this (?:is|looks|seems|appears|request)|(?:happy|glad) to|sure thing|press (?:any|enter))(?![\w-])/i,
  /\b(?:would|do|did|can|could|if|that|what) you\b|\byou (?:mentioned|want|need|provided|asked|sent|shared)\b/i,
  /^Let['’]s [a-z]|\bI(?:['’](?:m|ll|ve|d)| (?:can|cannot|am|don|need|will))\b|\b(?:should|can|shall|may) I\b/,
  // The first person and the polite forms of other languages, wherever they stand.
  /(?:^|[\s,])(?:ich|j['’]ai|je|necesito|tengo|puedo|tenho|posso|preciso de|jag|jeg|tôi|saya|mogę|\S+[ae]m[ae]m|\S+[ıiuü]yorum|я|мне|могу|можу|пожалуйста|por favor)(?:[\s,]|$)/i,
  /(?:^Ik|[\s,]ik)(?:[\s,]|$)|^Your \w+ (?:does|is|has|was)\b/,
  /^(?:unable to|cannot|can['’]t|could not|couldn['’]t|failed to) (?:help|assist|comply|answer|provide|generate an? |determine|fulfil|process (?:the |your |this )?request|connect to (?:the )?(?:server|api|host|\S+[.:]\w+))/i,
  /^(?:no|not enough|insufficient) (?:\w+ )?(?:title|task|context|input|prompt|information|content|response|output)(?:$| (?:\w+ )?(?:provided|given|available|found|specified)\b| to )/i,
  /^(?:lo siento|lo lamento|disculp[ae]|desculp[ae]|sinto muito|não consigo|désolée?|veuillez|es tut mir|tut mir leid|entschuldigung|leider|bitte|mi dispiace|spiacente|het spijt|przepraszam|üzgünüm|maaf|xin lỗi|извини(?:те)?|прости(?:те)?|к сожалению|вибачте|متأسفم|متاسفم|متأسفانه|متاسفانه|ببخشید|لطفاً?|عذرا|عذراً|عذرًا|آسف|أنا|لا (?:أستطيع|يمكنني)|מצטערת?|סליחה|אני|क्षमा|माफ़|मैं|claro(?=[,!])|bien sûr|natürlich|конечно)(?:[\s,،!.]|$)/i,
  /^(?:很|非常)?(?:抱歉|对不起|對不起|不好意思)|^(?:好的|当然|當然)[，,！]|^(?:无法|無法)(?:生成|确定|理解|提供|回答|完成)|我(?:无法|無法|不能|没有|可以|需要|来|将|会)|(?:^|，)[请請](?:提供|告诉|问|先|稍|登录|检查)|您|申し訳|すみません|ごめん|(?:ません|ください|ます|ました|です|[でま]すか)$|죄송|미안|(?:니다|세요|까요|나요|어요)$|ขออภัย|ขอโทษ/,
];

/** A refusal with no "I": what cannot be reached is the material that the user pointed to. */
const NO_ACCESS =
  /^(?:(?:unable|not able|failed) to|can(?:not|['’]t)|could(?: not|n['’]t)|no(?= access)) (?:access|open|view|read|browse|fetch|follow|see|visit)(?: to)? (?:(?:the|this|that|your|any) )?(?:(?:linked|provided|given|attached|referenced|external) (?:web ?)?(?:page|link|url|site|file|image|content|resource|document|issue)s?|(?:links?|urls?|internet|web|websites?)(?: content| provided| given)?|\w+ (?:provided|given))(?: directly)?$/i;

/** A placeholder such as "Untitled session", or words repeated from our own request. */
const NON_ANSWER =
  /^(?:(?:untitled|unnamed|unknown|unclear|unspecified|new)(?: coding| terminal)? (?:session|conversation|chat|task|request)|needs? more (?:context|information|details?)|(?:awaiting|waiting for) (?:a |the |user )?(?:task|input|instructions?|prompt)(?: description)?|not sure\b.*|title (?:of |for )?th(?:e|is) (?:session|task))$|\bthe title alone\b|\b(?:never obey|obey it|answer it,? or ask|data to label|name terminal tabs after|(?:title for|name) the task above|specific subject first|ids and identifiers exact|final full stop|better title than the current)\b|\b3 to 7 words\b/i;

/** Words before "error:" that mark a provider's own message. "Build error: missing libssl" is a title. */
const PROVIDER_WORD =
  'api|https?|request|response|server|client|connection|network|stream|provider|model|authentication|authorization|quota|rate|limit|config(?:uration)?|fatal|critical|internal|unexpected|unknown|uncaught|unhandled|execution|runtime|command|generation|cli|llm|an?|claude|anthropic|codex|openai|gemini|copilot|qwen|opencode|ollama|litellm';

/** Text from a program: an error, a usage line, markup or code. */
const PROGRAM_OUTPUT = [
  new RegExp(
    String.raw`^[^\w\s\u4e00-\u9fff]{0,2} ?(?:(?:${PROVIDER_WORD}) ?|请求|网络){0,2}(?:[\w.]*(?:error|exception)|err!?|fatal|panic|failed|failure|warning|usage|erreur|fehler|erro|ошибка|错误|錯誤|エラー|오류|خطا)(?: code)?(?: ?[[(]?\w?\d+[\])]?| (?!(?:de|do|da|no|na|di|du|beim?|im) )\w+ \w+| \w+ (?:${PROVIDER_WORD}))? ?[:：\]]`,
    'i',
  ),
  /^(?:npm (?:ERR!|error)|Traceback \(|at \S+ \(|(?:\/\S+|ba?sh|sh|zsh|env|curl): |E(?:CONN|NOENT|ACCES|TIMEDOUT|NOTFOUND)\w*(?::| \S*\d)|(?:const|let|var) \w+ = |object Object$|\w+ing(?:\.{3}|…)[ \d/]*$|retrying in \d|exit (?:status|code) \d+$|HTTP\S* \d{3}$|(?:\d{3} )?payment required$|socket hang up$|upstream connect error|余额不足$|\.{3}|model \S+ (?:not found|does not exist)|an? (?:\w+ )?error (?:has )?occurred|something went wrong|segmentation fault(?: \(|$))/i,
  /: (?:command not found|no such file|permission denied)(?! (?!or )[a-z]{2})|\b(?:please (?:run|try|log|sign|check|set)|try again later)\b|\blimit reached ?[|·∙]/i,
  /^<[!/?]?\w+[^>]*>(?:$|<)|^<\w+>.*<\/\w+>$|[;{:：]$|^https?:\/\/\S+$|^(?:null|undefined|none|n\/a|nan|untitled|unknown|title|true|false|done|killed|terminated|\d+|\(no \w+\))$/i,
];

/** A reply that has one of these forms and ends in a full stop is a sentence, not a title. */
const STATEMENT =
  /^(?:(?:The|This|Your) .*\b(?:is|are|was|has|had|does)|Unable to|Cannot|Could not|Failed to|(?:\w+ ){1,3}(?:exceeded|reached|denied)(?= for| on| by)|(?:To|If|Without|First|Next|Now|Looking)\b.*(?=,))\b.*\.$|[是，].*。$/;

// A provider's notice, such as "Rate limit error", has only words from these two lists, and one from the second.
// "Fix rate limit error" is a title, because "fix" is in neither.
const noticeWords = wordSet(`
  a an the your is are was has been be or for to in of out too many api key keys token rate limit limits quota usage credit
  credits balance billing account session request requests connection connect network server service gateway model internal
  authentication auth authorization login logged signed access permission credentials resource execution context length window
  prompt input loaded http status code temporarily currently daily weekly monthly hour maximum max turns found set available
  provided oauth fetch socket host unexpected unknown command authenticate by peer with deadline environment variable
  response from stream before completion upstream content safety filter`);
const failureWords = wordSet(`
  incorrect revoked disconnected blocked error failed exceeded reached exhausted expired denied refused reset invalid missing required unauthorized unauthenticated
  forbidden unavailable overloaded timeout timed not no bad low long many insufficient limited unable aborted cancelled`);

/** Faults such as "Login error" are in the user's own program, so they are titles and not a provider's notice. */
const OWN_FAULT =
  /\b(?:login|auth\w*|oauth|session|token|account|billing|permission|input|command)(?: \w+)? (?:error|timeout)$/;

/** False for prose, a refusal, a question or error text. `line` is the title before its quotes were removed. */
export function isTitle(title: string, line: string): boolean {
  if (!hasLetters(title.replaceAll(REDACTED, '')) || countCharacters(title) > MAX_TITLE_CHARACTERS) return false;
  if (STATEMENT.test(title + (/[.。]$/.exec(line)?.[0] ?? ''))) return false;
  const maxWords = line.endsWith('.') ? MAX_SENTENCE_WORDS : MAX_WORDS;
  // Vietnamese writes each syllable as a word.
  if (title.split(' ').length > (/[ăđơư\u1ea0-\u1ef9]/.test(title) ? 2 * maxWords : maxWords)) return false;
  if (/[?？؟]$|(?<!\b(?:vs|e\.g|i\.e|etc|[A-Z][a-z]?))(?<=\S)[.!?] [A-Z]|[。！？]./.test(title)) return false;
  return (
    ![...SPEECH, NO_ACCESS, NON_ANSWER, ...PROGRAM_OUTPUT].some((shape) => shape.test(title)) &&
    !isNotice(title) &&
    !isSmallTalk(title)
  );
}

function isNotice(title: string): boolean {
  const [clause = ''] = title
    .replace(/\b[A-Z]+_API_KEY\b|(?<= for )(?:[a-z]+-?\d\S*|anthropic|openai|google|provider\b.*)$|^[^\w\s]{1,2} /g, '')
    .toLowerCase()
    .split(/[,;:(·]| - /);
  if (OWN_FAULT.test(clause)) return false;
  const words = clause.split(/[\s\d._/-]+/).filter(Boolean);
  return (
    words.some((word) => failureWords().has(word)) &&
    words.every((word) => failureWords().has(word) || noticeWords().has(word))
  );
}
