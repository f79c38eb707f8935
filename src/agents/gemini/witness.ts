import type { AgentState } from '../../conversation/types.ts';
import type { Witness, WitnessedProcess } from '../witness.ts';
import { resumeFollower } from './resumes.ts';

/** The sign that Gemini's terminal title begins with. */
const STATES = new Map<unknown, AgentState>([
  ['◇', 'idle'],
  ['✦', 'working'],
  ['⏲', 'working'],
  ['✋', 'waiting'],
]);

export function witness({ argv }: WitnessedProcess): Witness {
  const followResume = resumeFollower(argv);
  return {
    readsTerminalTitle: true,
    look: (known) => ({ ...followResume(known), state: STATES.get(known.terminalTitle[0]) }),
  };
}
