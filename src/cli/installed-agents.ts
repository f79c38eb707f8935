import { agents } from '../agents/index.ts';
import { findProgram } from '../system/find-program.ts';

/** The agents whose program is on this PATH. */
export function installedAgents(): string[] {
  return agents.filter(({ commands }) => findProgram(commands[0], process.env)).map(({ name }) => name);
}
