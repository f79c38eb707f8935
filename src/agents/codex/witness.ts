import { basename } from 'node:path';
import { foldersUpFrom } from '../../system/files.ts';
import type { KnownToUs, Observation, Witness, WitnessedProcess } from '../witness.ts';
import { configFile, configFolder } from './config.ts';
import { openingFiles } from './openings.ts';
import { ShownThread } from './shown-thread.ts';
import { readTitle, standsFor, titleLayout, type TitleReading } from './terminal-title.ts';
import { indexFile, namesOf, threadField } from './threads.ts';
import { lastTurn, openingOf, transcriptOf } from './transcript.ts';

const UNREAD: TitleReading = { names: [], parts: [] };

export function witness({ pid, argv, env, cwd }: WitnessedProcess): Witness {
  const home = configFolder(env);
  const settings = { CODEX_HOME: home };
  const shownThread = new ShownThread(home, pid, argv);
  const folders = foldersUpFrom(cwd).map((folder) => basename(folder));
  /** Until Codex is seen to write the title, that may be the shell's or the terminal's own. */
  let writesTitle = false;
  let reportedName: string | undefined;

  function look(known: KnownToUs): Observation {
    // `/title` changes the layout while Codex runs.
    const layout = titleLayout(settings, argv);
    const read = (text: string): TitleReading => readTitle(text, layout);
    const reading = read(known.terminalTitle);
    const namesProject = reading.parts.some((part) => folders.some((folder) => standsFor(part, folder)));
    writesTitle ||= namesProject || reading.idPrefix !== undefined || (reading.state ?? 'idle') !== 'idle';
    const title = writesTitle && layout.items.length > 0 ? reading : UNREAD;

    const files = [indexFile(home), ...openingFiles(home), configFile(settings)];
    const transcriptFor = (id: string | undefined): string | undefined =>
      id && ((id === known.id && known.transcript) || transcriptOf(home, id));
    // A name that was given just before a switch belongs to the thread that is left, so it goes first.
    const names = known.id ? namesOf(known.id, transcriptFor(known.id), home) : {};
    const isRenamed = names.given !== undefined && names.given !== reportedName;
    reportedName = names.given;
    if (isRenamed) return { files, name: names.given, lookAgain: true };

    const { id, isAside, isUnsure } = shownThread.find(title, known, read);
    const transcript = transcriptFor(id);
    const { given, derived } = id === known.id ? names : id ? namesOf(id, transcript, home) : {};
    const parent = id === known.id ? undefined : threadField(transcript, 'forked_from_id');
    // With a side chat in front, the spinner is that chat's.
    const state = isAside && title.state !== 'waiting' ? undefined : title.state;
    return {
      files: state || !transcript ? files : [...files, transcript],
      conversation: { id, transcript, parent, isNew: !transcript },
      name: given,
      nativeTitle: derived,
      task: known.needsTask && id === known.id ? openingOf(transcript).goal : undefined,
      lookAgain: isUnsure,
      ...(state ? { state } : stateByTranscript(transcript, known)),
    };
  }
  return { readsTerminalTitle: true, look };
}

function stateByTranscript(transcript: string | undefined, known: KnownToUs): Pick<Observation, 'state' | 'stateAt'> {
  const turn = lastTurn(transcript);
  return turn.state === 'working' && known.state === 'waiting' ? {} : turn;
}
