// Prints the table in src/secrets/letter-pairs.ts, counted from our vocabulary: tsx scripts/letter-pairs.ts
import { sampleWords } from '../src/secrets/vocabulary.ts';

const SYMBOLS = [...' abcdefghijklmnopqrstuvwxyz'];
/** Added to every count, so that a pair that no word has is unlikely but possible. */
const SMOOTHING = 0.4;

const words = sampleWords().filter((word) => /^[a-z]+$/.test(word));
const text = ` ${words.join(' ')} `;
for (const first of SYMBOLS) {
  const counts = SYMBOLS.map(
    (second) => SMOOTHING + [...text.matchAll(new RegExp(`${first}(?=${second})`, 'g'))].length,
  );
  const total = counts.reduce((sum, count) => sum + count);
  console.log(`  '${counts.map((count) => Math.round(2 * Math.log2(total / count)).toString(36)).join('')}',`);
}
