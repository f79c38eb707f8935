import { createInterface } from 'node:readline/promises';

/** Enter means yes; Ctrl-C and Ctrl-D mean no. */
export async function confirm(question: string): Promise<boolean> {
  const terminal = createInterface({ input: process.stdin, output: process.stdout });
  const closed = new Promise<string>((resolve) => terminal.once('close', () => resolve('no')));
  const answer = await Promise.race([terminal.question(`${question} [Y/n] `).catch(() => 'no'), closed]);
  terminal.close();
  return /^(y(es)?)?$/i.test(answer.trim());
}
