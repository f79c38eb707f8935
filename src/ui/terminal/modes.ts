const CSI = '\x1b[';

export const CLEAR_SCREEN = `${CSI}2J${CSI}H`;

/** The alternate screen, marked pastes, and reports of the mouse's buttons and wheel in the SGR form. */
const MODES = [1049, 2004, 1000, 1006];
/** With wrapping off, a character that the terminal draws wider than expected cannot push the next lines down. */
const WRAPPING = 7;

/** Takes the whole screen until the process ends, however that happens. */
export function takeScreen(output: NodeJS.WriteStream): void {
  const set = (modes: number[], state: 'h' | 'l'): string => modes.map((mode) => `${CSI}?${mode}${state}`).join('');
  output.write(`${set(MODES, 'h')}${set([WRAPPING], 'l')}${CSI}H`);
  process.once('exit', () => output.write(set([WRAPPING], 'h') + set(MODES.toReversed(), 'l')));
  for (const signal of ['SIGTERM', 'SIGINT', 'SIGHUP']) process.once(signal, () => process.exit());
}
