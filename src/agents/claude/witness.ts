import type { AgentState } from '../../conversation/types.ts';
import { textOf, type JsonObject } from '../../system/json.ts';
import { firstOption } from '../shared/arguments.ts';
import type { Observation, Witness, WitnessedProcess } from '../witness.ts';
import { attachmentFiles, attachments, forkedFrom, jobState, workerOfJob } from './background.ts';
import { configFolder } from './config.ts';
import { isGivenName, nameIn, readRecord, recordFile } from './sessions.ts';
import { firstTask, stateByTranscript } from './transcript.ts';

const STATES = new Map<unknown, AgentState>([
  ['busy', 'working'],
  ['waiting', 'waiting'],
  ['idle', 'idle'],
  // At its prompt, with a shell command running in the background.
  ['shell', 'idle'],
]);

export function isTeammate(argv: readonly string[]): boolean {
  return firstOption(argv, '--team-name') !== undefined;
}

export function witness({ pid, env, argv }: WitnessedProcess): Witness {
  const folder = configFolder(env);
  /** It stays while the process shows the list of workers. */
  let worker: number | undefined;

  return {
    look({ transcript, needsTask }) {
      const own = readRecord(folder, pid);
      const files = [recordFile(folder, pid)];
      if (own.sessionId && !own.parkedJobId) return { files, ...observe(own) };
      if (!own.sessionId && transcript && worker === undefined) {
        const task = needsTask && isTeammate(argv) ? firstTask(transcript) : undefined;
        if (isTeammate(argv) || !attachments(folder).has(pid)) {
          return { files: [...files, transcript], task, ...stateByTranscript(transcript) };
        }
      }

      worker = attachments(folder).get(pid) ?? worker ?? workerOfJob(folder, own.parkedJobId);
      const record = worker === undefined ? {} : readRecord(folder, worker);
      if (!record.sessionId) return { files: attachmentFiles(folder) };
      const scanned = textOf(jobState(folder, record).linkScanPath);
      const workersTranscript = scanned?.includes(String(record.sessionId)) ? scanned : undefined;
      const observed = observe(record);
      return {
        ...observed,
        files: attachmentFiles(folder),
        conversation: {
          ...observed.conversation,
          transcript: workersTranscript,
          isNew: true,
          parent: forkedFrom(folder, record.sessionId),
        },
        task: needsTask ? firstTask(workersTranscript) : undefined,
      };
    },
  };
}

function observe(record: JsonObject): Omit<Observation, 'files'> {
  const name = nameIn(record, 'user');
  return {
    conversation: { id: textOf(record.sessionId) },
    state: STATES.get(record.status),
    stateAt: typeof record.statusUpdatedAt === 'number' ? record.statusUpdatedAt : undefined,
    name: isGivenName(name, record) ? name : undefined,
    nativeTitle: nameIn(record, 'auto'),
  };
}
