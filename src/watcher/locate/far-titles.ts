import { agents } from '../../agents/index.ts';
import type { ShownInTitle } from '../../agents/title-shape.ts';

/** Reads the terminal titles of agents on other machines. */

const MOSH_MARK = String.raw`(\[mosh] )?`;

/** A POSIX pattern for the titles that give an agent away, with which a multiplexer passes over all others. */
export const AGENT_TITLES: string = agents
  .flatMap(({ titleShape }) => titleShape?.distinctive.source.replace(/(?<!\[)\^/g, `^${MOSH_MARK}`) ?? [])
  .join('|');

export interface FarTitle extends ShownInTitle {
  agent: string;
}

/** A title that any program might write counts only as the next one of the `known` agent, in the same project. */
export function readFarTitle(terminalTitle: string, known?: { agent: string; project?: string }): FarTitle | undefined {
  const title = terminalTitle.replace(new RegExp(`^${MOSH_MARK}`), '');
  const fitting = agents.filter(({ titleShape }) => titleShape?.distinctive.test(title));
  // A conversation's name can make a title fit a second agent's shape.
  const own = agents.find(({ name }) => name === known?.agent);
  const agent = own && fitting.includes(own) ? own : (fitting[0] ?? own);
  const shown = agent?.titleShape?.read(title);
  if (!agent || !shown) return undefined;
  return fitting.length > 0 || shown.project === known?.project ? { ...shown, agent: agent.name } : undefined;
}
