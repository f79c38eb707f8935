// Records what an agent sends and writes during a walk, for `test/watcher/witness/replay.ts`.
import { existsSync, readdirSync, readFileSync, renameSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { TERMINAL_TITLE } from '../../src/multiplexers/tmux/terminal-title.ts';
import type { Sandbox } from '../helpers/sandbox.ts';
import type { Tmux } from '../helpers/tmux.ts';

/** Longer strings are the agent's own instructions and the output of its tools. */
const LONGEST_STRING = 160;
const BULK =
  /^(usage|tokens|accountingSnapshot|\w*Metrics|\w*Telemetry|transformedContent|parentId|interactionId|uiEvent)$/;

/** Call it before the agent starts. Each call of the result gives all that has happened since the call before. */
export function recorder(sandbox: Sandbox, tmux: Tmux, records: RegExp | undefined) {
  const { hook } = sandbox.managed;
  const calls = join(sandbox.root, 'calls');
  const script = readFileSync(hook, 'utf8');
  const copy = `body=$(cat); printf '%s %s\\n' "\${2:--}" "$body" >>${calls}; printf %s "$body" >${calls}.$$; exec <${calls}.$$;`;
  const tapped = script.replace('\n', () => `\n${copy}\n`);
  // Each watcher that starts puts the plain hook back.
  const tap = () => readFileSync(hook, 'utf8') === tapped || sandbox.write(hook, tapped, 0o755);
  tap();
  const seen = new Map<string, string>();

  return async (pane: string) => {
    tap();
    const hooks = takeLines(calls).map((line) => {
      const [, event, payload] = /^(\S+) (.*)/.exec(line)!;
      return { event: event!.replace(/^-$/, ''), payload: JSON.parse(shortened(payload!)) };
    });
    const files = [];
    for (const path of readdirSync(sandbox.home, { recursive: true, encoding: 'utf8' })) {
      if (!records?.test(path)) continue;
      const [before = '', text] = [seen.get(path), essenceOf(path, readFileSync(join(sandbox.home, path), 'utf8'))];
      seen.set(path, text);
      const kept = before.split('').findIndex((_, index) => before[index] !== text[index]);
      const from = kept < 0 ? before.length : before.slice(0, kept).lastIndexOf('\n') + 1;
      const keptLines = text.slice(0, from).split('\n').length - 1;
      if (text !== before) files.push({ path, keptLines, text: text.slice(from) });
    }
    const terminalTitle = (await tmux.format(pane, TERMINAL_TITLE)).trim();
    return JSON.parse(JSON.stringify({ hooks, files, terminalTitle }).replaceAll(sandbox.home, '/home/user'));
  };
}

function takeLines(file: string) {
  if (!existsSync(file)) return [];
  renameSync(file, `${file}.taken`);
  const lines = readFileSync(`${file}.taken`, 'utf8').split('\n').filter(Boolean);
  rmSync(`${file}.taken`);
  return lines;
}

function essenceOf(path: string, text: string) {
  const lines = text.split('\n').slice(0, -1);
  if (path.endsWith('.log'))
    return lines.flatMap((line) => (line.includes('foreground') ? [`${line}\n`] : [])).join('');
  if (!path.endsWith('.jsonl')) return text;
  const isBookkeeping = /^\{"type":"(hook\.|session\.usage|system\.)|"subtype":"(ui_telemetry|\w+_snapshot)"/;
  return lines.flatMap((line) => (isBookkeeping.test(line) ? [] : [`${shortened(line)}\n`])).join('');
}

function shortened(json: string) {
  return JSON.stringify(JSON.parse(json), (key, value) =>
    BULK.test(key)
      ? undefined
      : typeof value === 'string' && value.length > LONGEST_STRING && !key.endsWith('path')
        ? '…'
        : value,
  );
}
