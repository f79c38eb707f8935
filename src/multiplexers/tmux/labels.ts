import type { ServerAddress } from '../types.ts';
import { LABEL_OPTIONS, labelledList, listOptions, listsNames } from './label-formats.ts';
import { runScript } from './run.ts';
import { quote, setGlobals } from './text.ts';

const STATUS_LINES = [0, 1, 2, 3, 4];
const SEPARATOR = 'alera-titles: next value';

/** Puts labels into every status line that lists windows, or takes them out if `@alera-labels` is off. Safe to repeat. */
export async function prepareLabels(address: ServerAddress, isWanted = true): Promise<void> {
  const names = STATUS_LINES.flatMap((line) => [`status-format[${line}]`, `@alera_list_was_${line}`]);
  const [choice, ...values] = await readOptions(address, ['@alera-labels', ...names]);
  const isOn = isWanted && choice !== 'off';
  const options: Record<string, string> = isOn ? { ...LABEL_OPTIONS } : {};
  for (const line of STATUS_LINES) {
    const [format = '', kept = ''] = values.slice(2 * line);
    const original = format.replace(labelledList(line), () => kept);
    const list = isOn ? windowListIn(original) : undefined;
    const wanted = list ? original.replace(list, () => labelledList(line)) : original;
    if (list) Object.assign(options, listOptions(line, list));
    if (wanted !== format) options[`status-format[${line}]`] = wanted;
  }
  await runScript(
    address,
    [...setGlobals(options), isOn ? 'set -g @alera_labels 1' : 'set -gu @alera_labels'].join('\n'),
  );
}

/** The first `#{W:…}` loop that draws names. */
function windowListIn(format: string): string | undefined {
  for (const { index } of format.matchAll(/#\{W[a-z/]*:/g)) {
    let depth = 0;
    for (const { 0: token, index: at } of format.slice(index).matchAll(/#[#,}]|#\{|\}/g)) {
      depth += token === '#{' ? 1 : token === '}' ? -1 : 0;
      if (depth > 0) continue;
      const loop = format.slice(index, index + at + 1);
      if (listsNames(loop)) return loop;
      break;
    }
  }
  return undefined;
}

async function readOptions(address: ServerAddress, names: readonly string[]): Promise<string[]> {
  const questions = names.map((name) => `display -p '${SEPARATOR}'\nshow -gqv ${quote(name)}`);
  const answer = await runScript(address, [`display -p '#{version}'`, ...questions].join('\n'));
  const [version = '', ...values] = answer.split(`${SEPARATOR}\n`).map((value) => value.replace(/\n$/, ''));
  // tmux 3.4 prints a backslash before what looks like a variable.
  return version.startsWith('3.4') ? values.map((value) => value.replace(/\\(?=\$[A-Za-z_{])/g, '')) : values;
}
