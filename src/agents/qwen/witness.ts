import type { AgentState } from '../../conversation/types.ts';
import type { Witness } from '../witness.ts';
import { titleIn } from './transcript.ts';

/** What Qwen puts before its terminal title. At its prompt it puts nothing. */
const STATES = new Map<unknown, AgentState>([
  ['◐', 'working'],
  ['✳', 'waiting'],
]);

export function witness(): Witness {
  return {
    readsTerminalTitle: true,
    look({ transcript, state, terminalTitle }) {
      const { text, byUser } = titleIn(transcript);
      return {
        files: transcript ? [transcript] : [],
        // A hook ends every turn. The title may not: once it is the bare name, it cannot be told from the one that we write.
        state: state === 'idle' ? undefined : STATES.get(terminalTitle[0]),
        name: byUser ? text : undefined,
      };
    },
  };
}
