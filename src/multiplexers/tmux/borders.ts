import type { ServerAddress } from '../types.ts';
import { runScript } from './run.ts';
import { quote } from './text.ts';

/** A titled pane's border shows its title; any other pane's keeps the user's format. */
const WRAPPED_BORDER = '#{?#{!=:#{@alera_title},}, #{@alera_title} ,#{E:@alera_border_format}}';

export const RESTORE_BORDERS = `if -F '#{@alera_border_status}' {
  if -F '#{m:*@alera_border_format*,#{pane-border-format}}' {
    set -gwF pane-border-format '#{@alera_border_format}' ; set -gwF pane-border-status '#{@alera_border_status}'
  }
  set -gu @alera_border_format ; set -gu @alera_border_status
}`;

export function isWrappedBorder(format: string): boolean {
  return format.includes('@alera_border_format');
}

/** Follows the user's `@alera-pane-borders`: `top`, `bottom`, or off. Safe to repeat. */
export async function prepareBorders(address: ServerAddress): Promise<void> {
  const questions = [
    `display -p '#{@alera-pane-borders}'`,
    'show -gwv pane-border-status',
    'show -gwv pane-border-format',
  ];
  const [place = '', status = '', ...rest] = (await runScript(address, questions.join('\n'))).split('\n');
  const format = rest.join('\n').slice(0, -1);
  const wrapped = isWrappedBorder(format);
  if (!/^(top|bottom)$/.test(place)) {
    if (wrapped) await runScript(address, RESTORE_BORDERS);
    return;
  }
  const wrap = [
    `set -goq @alera_border_status ${quote(status)}`,
    `set -g @alera_border_format ${quote(format)}`,
    `set -gw pane-border-format ${quote(WRAPPED_BORDER)}`,
  ];
  await runScript(address, [...(wrapped ? [] : wrap), `set -gw pane-border-status ${place}`].join('\n'));
}
