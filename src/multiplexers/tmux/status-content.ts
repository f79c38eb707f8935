/** Works out from tmux's options what its status line shows for a window. */

export type Options = ReadonlyMap<string, string>;
export type StatusContent = 'window name' | 'pane title' | 'neither' | 'nothing';

/** From the output of `show` or `show-hooks`. The name of an array's item includes its index. */
export function parseOptions(listing: string): Options {
  return new Map(listing.split('\n').map((line) => [line.split(' ', 1)[0] ?? '', line.replace(/^\S+ ?/, '')]));
}

export function drawsLabels(options: Options): boolean {
  return [...options].some(([name, value]) => name.startsWith('status-format') && value.includes('@alera_list'));
}

export function statusContent(options: Options): StatusContent {
  if (options.get('status') === 'off') return 'nothing';
  const inBackground = shownWithout('window-status-current-format', options);
  return inBackground === 'window name' ? shownWithout('window-status-format', options) : inBackground;
}

function shownWithout(skipped: string, options: Options): StatusContent {
  // Themes build their formats from options of their own, so each option that is named is read too.
  const names = new Set([...options.keys()].filter((name) => name.startsWith('status-format[0]')));
  const formats: string[] = [];
  for (const name of names) {
    const format = name === skipped ? '' : (options.get(name) ?? '');
    formats.push(format);
    // Of our own options, only the one that holds the user's list of windows is the theme's.
    for (const [named] of format.matchAll(/@(?!alera_(?!list_was))[\w-]+|window-status-(current-)?format/g))
      names.add(named);
  }
  const text = formats.join('\n');
  if (/#W|window_name|@alera_(title|name)/.test(text)) return 'window name';
  return /#T|pane_title/.test(text) ? 'pane title' : 'neither';
}
