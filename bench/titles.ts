// Measures the draft and the reply clean-up on a data set: tsx bench/titles.ts FOLDER_OR_FILE [--show]
import { execFileSync } from 'node:child_process';
import { existsSync, mkdtempSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { parseArgs } from 'node:util';
import { buildSync } from 'esbuild';
import { draftTitle } from '../src/title/draft/index.ts';
import { retainPrompt } from '../src/title/prompt/retain.ts';
import { cleanReply } from '../src/title/reply/clean.ts';
import { formatName } from '../src/title/window-name.ts';

const { values, positionals } = parseArgs({ allowPositionals: true, options: { show: { type: 'boolean' } } });
const [path] = positionals;
if (path === undefined) fail('Usage: tsx bench/titles.ts FOLDER_OR_FILE [--show]');
if (!existsSync(path)) fail(`${path} does not exist.`);
const promptsFile = statSync(path).isDirectory() ? join(path, 'dev.jsonl') : path;
const scorer = join(dirname(promptsFile), 'score.mjs');
const repliesFile = join(dirname(promptsFile), 'replies.jsonl');
for (const file of [promptsFile, scorer]) if (!existsSync(file)) fail(`The data set has no ${file}.`);

const prompts = readRows<{ prompt: string }>(promptsFile).map(({ prompt }) => prompt);
const scratch = mkdtempSync(join(tmpdir(), 'alera-titles-bench-'));
try {
  if (values.show) for (const prompt of prompts) console.log(draft(prompt));
  console.log(`Draft\n${score(prompts.map(draft))}`);
  console.log(`First seven words\n${score(prompts.map(firstWords))}`);
  if (existsSync(repliesFile)) reportReplies();
  reportDistinctNames();
  reportWarmSpeed();
  reportColdStart();
} finally {
  rmSync(scratch, { recursive: true });
}

function draft(prompt: string): string {
  return draftTitle(retainPrompt(prompt)) ?? '';
}

function firstWords(prompt: string): string {
  const start = prompt.replace(/\s+/g, ' ').slice(0, 400);
  const words = [...new Intl.Segmenter('en', { granularity: 'word' }).segment(start)].filter((part) => part.isWordLike);
  return start.slice(0, words[7]?.index);
}

function score(titles: string[]): string {
  const file = join(scratch, 'titles.txt');
  writeFileSync(file, `${titles.join('\n')}\n`);
  return execFileSync(process.execPath, [scorer, promptsFile, file], { encoding: 'utf8' });
}

function reportReplies(): void {
  const rows = readRows<{ reply: string; title: string | null; why: string }>(repliesFile);
  const wrong = rows.filter(({ reply, title }) => (cleanReply(reply) ?? null) !== title);
  console.log(`Replies: ${rows.length - wrong.length} of ${rows.length} right`);
  for (const { why } of wrong) console.log(`  wrong: ${why}`);
}

function reportDistinctNames(): void {
  const names = Array.from({ length: 10 }, (_, digit) => {
    const title = draft(`Please fix the rounding of the checkout total, as described in SHOP-410${digit}`);
    return formatName('{title}', { title, project: '', agent: '', branch: '', state: '' }, 20);
  });
  console.log(`Prompts that differ by ticket id: ${new Set(names).size} of 10 names differ at 20 columns\n`);
}

function reportWarmSpeed(): void {
  const times = prompts.map(time);
  console.log(`Warm, data set: median ${ms(median(times))}, slowest ${ms(Math.max(...times))}`);
  const fillers = {
    English: 'Then move the cart total. ',
    Chinese: '修复登录页面的重定向问题',
    log: '10:00:01 INFO ok\n',
  };
  for (const [name, filler] of Object.entries(fillers)) {
    const [small, large] = [4096, 8e6].map((bytes) => ms(time(filler.repeat(bytes / Buffer.byteLength(filler)))));
    console.log(`Warm, ${name}: 4 KiB ${small}, 8 MB ${large}`);
  }
}

function time(prompt: string): number {
  const runs = Array.from({ length: 9 }, () => {
    const start = performance.now();
    draft(prompt);
    return performance.now() - start;
  });
  return median(runs);
}

/** Bundles the code as the build does, then times its import and its first name in fresh processes. */
function reportColdStart(): void {
  const contents = ['draft/index', 'window-name', 'prompt/retain']
    .map((name) => `export * from './${name}.ts';`)
    .join('');
  const resolveDir = fileURLToPath(new URL('../src/title', import.meta.url));
  buildSync({
    stdin: { contents, resolveDir },
    bundle: true,
    format: 'esm',
    platform: 'node',
    outfile: join(scratch, 'title.mjs'),
  });
  const probe = join(scratch, 'probe.mjs');
  writeFileSync(
    probe,
    `const [memory, start] = [process.memoryUsage.rss(), performance.now()];
    const { draftTitle, formatName, retainPrompt } = await import('./title.mjs');
    const loaded = performance.now();
    formatName('{title}', { title: draftTitle(retainPrompt(process.argv[2])) }, 32);
    const figures = [loaded - start, performance.now() - loaded, (process.memoryUsage.rss() - memory) / 2 ** 20];
    console.log(JSON.stringify(figures));`,
  );
  const samples = { English: 'Could you add dark mode to the settings page?', Chinese: '帮我修复登录页面的重定向问题' };
  for (const [name, prompt] of Object.entries(samples)) {
    const runs = Array.from({ length: 11 }, (): number[] =>
      JSON.parse(execFileSync(process.execPath, [probe, prompt], { encoding: 'utf8' })),
    );
    const column = (index: number): number => median(runs.map((run) => run[index] ?? NaN));
    console.log(
      `Cold, ${name}: import ${ms(column(0))}, first name ${ms(column(1))}, memory +${column(2).toFixed(1)} MiB`,
    );
  }
}

function readRows<Row>(file: string): Row[] {
  return readFileSync(file, 'utf8')
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));
}

function median(numbers: number[]): number {
  return numbers.toSorted((a, b) => a - b)[Math.floor(numbers.length / 2)] ?? NaN;
}

function ms(milliseconds: number): string {
  return `${milliseconds.toFixed(2)} ms`;
}

function fail(message: string): never {
  console.error(message);
  process.exit(2);
}
