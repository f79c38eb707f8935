import { STOP_WORDS } from '../../../text/stop-words.ts';
import type { Grammar } from './grammar.ts';

const WE = '(?:i|we|you|u)';
/** What follows "I" or "we" ahead of a request. */
const AFTER_SUBJECT = [
  `(?:'?d| would)?(?: still| also| now| only)? (?:want|wanna|need|like|love|wish|have(?= to)|rather|prefer|plan(?= to))(?: you| u| us)?(?: to)?`,
  `(?:'?m| am|'re| are|'ve been| was| keep| still)* (?:(?:trying|going|looking|attempting|wanting|supposed|ready) to|gonna|tasked with|thinking (?:about|of)|stuck (?:on|with)|wondering(?: if)?|getting|seeing|having|facing|running into|encountering|receiving|working on|experiencing)`,
  `(?:'ve| have| now| also| still)? (?:tried(?: to)?|(?:think|believe|guess|noticed?|see|feel like|got|get|have(?! not)|found|wonder)(?: that| if)?)`,
  `(?: should| must| can| could| will|'ll|'d)(?!'| not)`,
];
/** A cheap test, which spares most first drafts the time to compile the patterns for complaints. */
const NEGATIVE = /n'?t\b|not\b|broken|stopped|unable/i;
const BROKEN =
  /^(?!(?:it|this|that|why|when|if|fix|still|now|also|nope|no|again)\b)((?:(?!why |if |whether )[^\s,]+ ){0,4}?[^\s,]+)(?<!\b(?:that|which|why|it|is|are)) (?:(?:is|are|looks|seems)(?: still)? (?:broken|not working)|(?:is|are)n'?t working|(?:does|do)(?:n'?t| not) work|not working|stopped working)(?: properly| correctly| anymore)?/i;
const FAILING =
  /(?:^|,? but |, (?:and )?)(?!(?:it|this|that|they|we|you|why|when|if|fix|what|which)\b)(?:the |my )?((?:[^\s,]+ ){0,3}?[^\s,]+)(?<!\b(?:that|which|why|it|they)) (?:is|are)(?: still)?(?: not|n'?t) (?:being |getting )?(?=\w+ing\b|(?!need|requir|allow|suppos|us)\w+ed\b|visible)/i;
const PURPOSE =
  /\b(an? (?:[^\s,]+ ){0,2}[^\s,]+) (?:that|which) (?:will |can )?(?!(?:is|has|was|does|looks|seems|says|keeps|this|its|always|users)\b)((?<=will |can )[a-z]+|[a-z]+[^su\W]s)(?= )/i;

const infinitive = (verb: string): string => verb.replace(/ies$/, 'y').replace(/(?<=[cs]h|x|ss|o)es$|(?<!s)s$/, '');

export const english: Grammar = {
  stopWords: STOP_WORDS.eng,
  leads: [
    `(?:can|could|would|will|should|shall|do) ${WE}(?: be able to| mind)?`,
    `how (?:do|can|could|should|would|might) ${WE}(?: suggest| recommend| go about)?|how to|how about|(?:talk|think) about(?= how ${WE} )|how ${WE} (?:might|could|should)(?: go about)?`,
    `${WE}(?:${AFTER_SUBJECT.join('|')})`,
    `(?:is there|what(?:'?s| is| would be)) (?:a|an|any|the|some) (?:\\w+ )?way (?:to|of|${WE} can|that)`,
    `(?:is it|would it be) possible (?:for you )?to|it(?:'d| would) be \\w+ (?:to|if)|do ${WE} (?:know|have any ideas?)|any (?:ideas?|chance)|is it ok(?:ay)? (?:if|to)`,
    `(?:your|the|my|our) (?:[\\w ]{0,24}(?:task|job|goal|objective|step) is(?= to )|(?:goal|objective|(?<=your )task) is|(?:task|problem|issue|idea|thing) is(?= that | the | i | we ))(?: to| that)?|what ${WE} (?:want|need) is`,
    `(?:a |some |your )?help(?: me| us)(?: out)?(?: with| to)?|(?:a |some |your )?help (?:with|to)|(?:some |your )?help(?= \\w+ing )|(?:need|want)(?: you)?(?: to)?|needs to|(?:i )?can(?:'?t|not) seem to`,
    `let'?s|let us|do (?:i|we|you) have(?! to)|(?:find|figure out) a way to|go ahead(?: with)?|(?:be )?work(?:ing)? on(?= (?:the|my|our|an?) \\w+ )|try(?:ing)? (?:to|and)|be able to|remember to|do(?:n'?t| not) forget to|(?:make|be) sure to|time to|start by|act as [\\w ]{1,32}? and`,
    `(?:tell|show|give|walk) (?:me|us)(?: about| through)?|come up with|(?:(?:add|implement) )?(?:the |an? )?(?:ability|possibility) to|(?:figure out|(?:i'?m |i am )?not sure|i do(?:n'?t| not) (?:know|understand))(?= how| why)|know(?= how| why| what)`,
    `\\w+ (?:(?:is|are) (?:reporting|saying|complaining)|report(?:s|ed)?(?= that))(?: that)?|look at|(?:(?:take|have) a look at|see|check|figure out|find out)(?= what ${WE} need)|what (?:would |do )?${WE} (?:need|have) to (?:do|change) to|what (?:do )?(?:you think )?(?:${WE} should|should ${WE}) do about`,
    `(?:it )?(?:seems|looks|appears)(?: like| that)|it (?:says|shows|throws|gives(?: me)?)|there(?:'?s| is| are| seems to be)(?! no)|here(?:'?s| is| are)|[\\w ]{1,24}(?<!nt|not) (?:work|look)s? (?:great|fine|good|well)[\\w ,]{0,16} but|(?:this is|these are)(?= (?:the|my|our|an?) )`,
    `(?:right |for )?now|currently|so|and|but|then|also|firstly|first(?=,| i | we | you | \\w+ (?:the|an?|my|this|to) )|here|next(?=,)|well|h+m+|u+m+|ugh|oh|ah|(?:wait|nope)(?=,| wh)|yes|yeah|great|cool|alright|perhaps|however|apparently|unfortunately|one more thing|let me know|what you think (?:about|of)|make (?:it )?so(?: that)?|additionally|sorry|today|again|maybe|btw|claude(?=,)|there(?=,)|good (?:morning|afternoon|evening)`,
    `(?:scan|read|analy[sz]e|study|understand|review|check) (?:the|my|this|our) (?:whole |entire )?(?:project|codebase|repo|code|logs|docs)(?: first)?(?=,? (?:and|then) )`,
    `(?:check|read|review|(?:take a )?look|go|search) (?:\\S+ ){1,7}?and (?:tell me|find out|figure out|see)(?= (?:what|why|how|where|which) \\S+ \\S+ \\S)`,
  ].join('|'),
  fillers: [
    `please|plz|pls|kindly|thanks(?: in advance)?|thank you|for me|let'?s say|if (?:possible|needed|necessary|you can)|asap|etc|see (?:the )?(?:attached(?: \\w+)?|screenshots?)$|(?:output|logs?|screenshots?|see|pasted) (?:attached|below$)`,
    `just|also|really|very|actually|basically|simply|essentially|quickly|carefully|thoroughly|deeply|absolutely|totally|completely|easily|a (?:little )?bit(?: of)?`,
    `(?:kind|sort) of|a (?:lot|bunch|couple|few)(?: of)?|step by step|in detail|at all|as well|ultrathink|think (?:hard(?:er)?|deeply)|for some reason|probably|somehow|anytime|fully|you know(?=,|$)|once more|for example|like so$|as follows$|(?:with|using) the following(?: \\w+)?$|(?<=the )following(?= \\w)|or something|anymore|(?:right )?now$|first$|(?<!^wh.*)(?:to|with|of|from)$|too$|even(?= more| when| if| though)|currently|entirely|somewhere|here$|(?<=\\w )(?<!(?:\\b(?:to|and|you|me|we|i|not)|n'?t) )(?:how to )?fix (?:it|this)$`,
  ].join('|'),
  rewrites: [
    [/\b(?:take|taking|have) a (?:\w+ )?look (?:at|into|through)\b|\b(?:look|go|^read) (?:through|over)\b/gi, 'review'],
    [/^make (?:\w+ ){0,2}changes (?:to|in)\b/i, 'update'],
    [/\b(?:look|dig) into\b|^something(?:'s| is) (?:off|wrong) with\b/i, 'investigate'],
    [/\b(?:should|must)(?: not|n'?t| never) be (?:able|allowed) to\b/i, 'must not'],
    [/^(?:(?:i|we|you) (?:do(?:n'?t| not)|no longer) (?:want|need|have) (?:you )?|no need )to\b|^do not\b/i, "don't"],
    [/^(?:im?|we|it)\b\S*(?: am| are| is)? (?:not able to|not possible to|unable to|can'?t|can ?not)\b/i, 'cannot'],
    [/(?<=n'?t|not) (?:seem|appear) to\b(?! work)| (?:that|which)(?:'s| is| are| will be) used(?= (?:for|to) )/, ''],
    [/^make sure(?: that)?/i, 'ensure'],
    [/,? (?:and )?make sure\b/g, ', so'],
    [/\b(explain|describe|make|build|write|create|and|then) (?:to |help )?(?:me|us)\b/gi, '$1'],
    [
      /^((?:the|my|our|this) (?:[^\s,]+ ){1,3}?)(?<!(?:appear|seem|need|fail|ha|trie)s? )to (?=(?:be|have|work|look|show) )/i,
      '$1should ',
    ],
    [PURPOSE, (_, thing, verb) => `${thing} to ${infinitive(verb)}`],
    [BROKEN, (_, thing) => `fix ${thing.replace(/^(?:The|My|Our) /, (word) => word.toLowerCase())}`, NEGATIVE],
    [FAILING, ', fix $1 not ', NEGATIVE],
    [
      /\b(all|some|each) of (?=(?:the|my|our|these) )|\bin order (?=to)|, however,/gi,
      (_, word = '') => word && `${word} `,
    ],
  ],
  articles: `a an the my our your this these those some its their any
    simple small little nice good proper detailed brief entire whole actual certain respective comprehensive`,
  joiners: `about above across after against and around as at before behind below besides between by during for from in inside instead into
    based related similar due according depending called named such like of on onto or over per regarding than through to towards under using versus via vs with within without & +`,
  breaks: `although because but if since so that that's then though unless until when whenever where whereas whether which while who`,
  verbs: `add adjust align allow analyse analyze animate apply audit automate benchmark brainstorm break build bump cache calculate center
    change check clean cleanup clear clone combine commit compare compile complete configure connect consolidate continue convert copy
    correct create debug define delete deploy deprecate describe design detect determine develop diagnose disable display document
    download draft draw drop edit enable enhance ensure evaluate execute expand explain explore export expose extend extract fetch
    figure fill filter find finish fix format generate get handle harden hide identify implement import improve include incorporate
    increase initialize insert inspect install integrate introduce investigate launch limit lint list load make merge migrate mock
    modify move open optimise optimize organize outline parse patch pin plan polish populate port prepare prevent print profile propose
    provide publish pull push put raise read rebase rebuild recreate redesign redirect redo reduce refactor release remove rename render
    reorder reorganize repair replace reproduce research reset resize resolve restart restore restructure retry return revert review revise rework
    rewrite rotate run save scaffold scan search send separate set setup ship show simplify solve sort speed split start stop store
    suggest summarise summarize support swap switch sync test tidy trace track translate trim troubleshoot turn tweak understand undo
    unify uninstall update upgrade upload use validate verify wire wrap write`,
  vague: `error errors issue issues problem problems bug bugs code file files folder project thing things stuff something anything everything whatever
    following followings scenario found below above attached screenshot current existing way help work works working wrong question questions answer idea ideas fix
    need needs want sure good better right properly correctly task goal context one next
    first last listed provided message output log logs line look see ask tell keep try going happening happens done go reason out up off down back time`,
  functionWords: `not no nor does doesn't doesnt don't dont didn't isn't aren't wasn't can't cant cannot won't will shall may i'm i've
    i'd it's its there's we're we've you're let's us she mine ours when why so than once again already even ever every
    either both own too yet always sometimes here what's able unable ready rather unless until while without within`,
};
