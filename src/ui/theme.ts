import type { TextProps } from 'ink';
import type { Pen, Tab } from '../protocol/types.ts';

export type Style = Pick<
  TextProps,
  'color' | 'backgroundColor' | 'bold' | 'dimColor' | 'italic' | 'underline' | 'inverse'
>;

function style(coloured: Style, colourless: Style): Style {
  return process.env.NO_COLOR ? colourless : coloured;
}

/**
 * Text keeps the terminal's own colours. The rest are mid-tones that read on light and dark alike, since tmux
 * does not tell a popup which it is.
 */
export const theme = {
  strong: { bold: true },
  faint: { dimColor: true },
  draft: { italic: true },
  match: { bold: true, underline: true },
  cursor: { inverse: true },
  accent: style({ color: 'ansi256(32)', bold: true }, { bold: true }),
  good: style({ color: 'ansi256(29)' }, {}),
  alert: style({ color: 'ansi256(166)', bold: true }, { bold: true }),
  badge: style({ color: 'ansi256(16)', backgroundColor: 'ansi256(214)' }, { inverse: true }),
  error: style({ color: 'ansi256(167)' }, { bold: true }),
  selected: style({ color: 'ansi256(231)', backgroundColor: 'ansi256(25)' }, { inverse: true }),
} satisfies Record<string, Style>;

/** In the order of urgency. */
export const STATES = {
  waiting: { icon: '◆', style: theme.badge },
  unseen: { icon: '✓', style: theme.accent },
  working: { icon: '●', style: theme.good },
  idle: { icon: '○', style: theme.faint },
} satisfies Record<string, { icon: string; style: Style }>;

export type ShownState = keyof typeof STATES;

export function shownState({ state, unseen }: Tab): ShownState | null {
  return unseen && state !== 'waiting' ? 'unseen' : state;
}

export function styleOfPen({ text, background, dim, ...attributes }: Pen): Style {
  const colour = (value: Pen['text']): string | undefined => (typeof value === 'number' ? `ansi256(${value})` : value);
  const colourless = { ...attributes, dimColor: dim };
  return style({ ...colourless, color: colour(text), backgroundColor: colour(background) }, colourless);
}

export const SPINNER_MS = 125;
const SPINNER = '⠋⠙⠹⠸⠼⠴⠦⠧⠇⠏';

export function spinner(now: number): string {
  return SPINNER.charAt(Math.floor(now / SPINNER_MS) % SPINNER.length);
}
