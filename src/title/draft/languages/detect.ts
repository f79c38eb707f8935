import { UNSPACED } from '../../../text/characters.ts';
import { memoized } from '../../../text/lazy.ts';
import { hindi, indonesian, turkish, vietnamese } from './asian.ts';
import { chinese, japanese, korean, thai } from './east-asian.ts';
import { english } from './english.ts';
import type { Grammar } from './grammar.ts';
import { arabic, hebrew, persian } from './right-to-left.ts';
import { polish, russian, ukrainian } from './slavic.ts';
import { dutch, french, german, italian, portuguese, spanish } from './western.ts';

export type Role = 'article' | 'joiner' | 'break' | 'function' | 'verb' | 'vague' | 'content';

export interface Language {
  grammar: Grammar;
  isEnglish: boolean;
  /** Matches a letter of the language's script, unless that is Latin. It has the `g` flag. */
  script?: RegExp;
  roles: ReadonlyMap<string, Role>;
  /** Matches the opening words of lower-case text. The `i` flag would triple the time to compile it. */
  lead: RegExp;
  filler: RegExp | undefined;
}

const LATIN = [english, spanish, portuguese, french, german, italian, dutch, polish, turkish, vietnamese, indonesian];
const SCRIPTS: [RegExp, (text: string) => Grammar][] = [
  [/[\u3041-\u30fa\u3400-\u9fff]/g, (text) => (/[\u3041-\u30fa]/.test(text) ? japanese : chinese)],
  [/[\uac00-\ud7a3]/g, () => korean],
  [/[\u0400-\u04ff]+/g, (text) => (/[іїєґ]/.test(text) ? ukrainian : russian)],
  [/[\u0620-\u06d3]+/g, (text) => (/[پچژگکی]/.test(text) ? persian : arabic)],
  [/[\u05d0-\u05ea]+/g, () => hebrew],
  [/[\u0900-\u0963]+/g, () => hindi],
  [/[\u0e00-\u0e7f]/g, () => thai],
];

/** The language of a short sample of what the user typed. */
export function detectLanguage(sample: string): Language {
  const words = (sample.toLowerCase().match(/[^\s,.:;!?¿¡]+/g) ?? []).slice(0, 60);
  const hits = (grammar: Grammar): number => words.filter((word) => rolesOf(grammar).has(word)).length;
  const englishHits = hits(english);

  // Every language writes technical terms in Latin letters, so a script is weighed against English grammar words only.
  for (const [script, choose] of /[^\0-\u036f]/.test(sample) ? SCRIPTS : []) {
    if ((sample.match(script)?.length ?? 0) > englishHits / 1.5) return { ...languageOf(choose(sample)), script };
  }
  if (englishHits >= 0.4 * words.length) return languageOf(english);
  // One matching word may be chance, so it counts only if the text also has a letter that English lacks.
  const chance = /[\u00df-\u024f]/.test(sample) ? 0 : 1;
  return languageOf(LATIN.reduce((best, grammar) => (hits(grammar) > Math.max(hits(best), chance) ? grammar : best)));
}

const languageOf = memoized((grammar: Grammar): Language => {
  const isUnspaced = new RegExp(`^[^a-z]*[${UNSPACED}]`).test(grammar.joiners);
  const [start, end] = isUnspaced ? ['', ''] : ['(?<![^\\s,،])', '(?![^\\s,،])'];
  const lead = new RegExp(`(?:${grammar.leads})${end}[\\s,，、،]*(?=[^\\s,，、،])`, 'gy');
  const filler = grammar.fillers ? new RegExp(`${start}(?:${grammar.fillers})${end}`, 'gi') : undefined;
  return { grammar, isEnglish: grammar === english, roles: rolesOf(grammar), lead, filler };
});

/** A word that stands in several lists takes the role of the last. */
const rolesOf = memoized((grammar: Grammar): Map<string, Role> => {
  const { functionWords, contentWords, vague, verbs, joiners, breaks, articles } = grammar;
  const lists = { function: functionWords, content: contentWords, vague, verb: verbs, joiner: joiners, break: breaks };
  const roles = new Map<string, Role>(grammar.stopWords.split(' ').map((word) => [word, 'function']));
  for (const [role, list] of Object.entries({ ...lists, article: articles })) {
    for (const word of list?.split(/\s+/) ?? []) roles.set(word, role as Role);
  }
  return roles;
});
