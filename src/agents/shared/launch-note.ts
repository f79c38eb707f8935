import * as v from 'valibot';
import type { Environment } from '../../system/environment.ts';
import { parseObject } from '../../system/json.ts';

const VARIABLE = 'ALERA_TITLES_PROFILE';

const texts = v.record(v.string(), v.string());
const noteSchema = v.object({
  pid: v.number(),
  name: v.string(),
  commandHash: v.string(),
  folders: texts,
  route: texts,
});

/** What `launch` tells the watcher through the agent's environment: its own pid and account variables, and the profile. */
export type LaunchNote = v.InferOutput<typeof noteSchema>;

export function asVariable(note: LaunchNote): Environment {
  return { [VARIABLE]: JSON.stringify(note) };
}

export function launchNoteIn(env: Environment): LaunchNote | undefined {
  const note = parseObject(env[VARIABLE] ?? '');
  return v.is(noteSchema, note) ? note : undefined;
}
