import { shellQuote } from '../../src/text/shell-quote.ts';
import { FakeAgent } from './fake-agent.ts';

/** A program with the name of `ssh` or the like, which prints what the far side would. */
export const connectFar: typeof FakeAgent.launch = (terminal, pane, options) =>
  FakeAgent.launch(terminal, pane, { name: 'ssh', ...options });

export function setTitle(program: FakeAgent, title: string) {
  return program.run(String.raw`printf '\033]0;%s\007' ${shellQuote(title)}`);
}
