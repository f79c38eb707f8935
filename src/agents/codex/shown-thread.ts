import { isSameFile } from '../../system/files.ts';
import { locatingVariables, processes } from '../../system/processes.ts';
import { mayHavePrintedSince } from '../../system/terminal.ts';
import { programOf } from '../../text/command-line.ts';
import type { KnownToUs } from '../witness.ts';
import { resumedId } from './command-line.ts';
import { configFolder } from './config.ts';
import { loadedThreads, resumeTypedAt } from './openings.ts';
import { standsFor, type TitleReading } from './terminal-title.ts';
import { currentNames, threadField } from './threads.ts';
import { lastTurn, openingOf, transcriptOf } from './transcript.ts';

/** Codex's title and its files change within this time of each other. */
const SETTLING_MS = 400;
/** A thread that was loaded this close to a change of title may be its cause. */
const LOADING_MS = 3000;
/** We may learn this late of a change in the title. */
const NOTICING_MS = 1000;

interface Shown {
  /** Undefined for an empty page, and where nothing tells which thread it is. */
  id: string | undefined;
  /** The title is that of one of the thread's side chats. */
  isAside?: boolean;
  /** Something has changed too recently to judge. */
  isUnsure?: boolean;
}

/** Works out which thread one Codex has on screen. Its title gives the thread's name, and its files the rest. */
export class ShownThread {
  readonly #home: string;
  readonly #pid: number;
  /** From the command line. It counts only until a thread has been on screen. */
  #resumed: string | undefined;
  #last: { id?: string; names?: string; wasNamed?: boolean } = {};
  #namesChangedAt = 0;
  #puzzledSince: number | undefined;
  /** When the newest of the threads that have been on screen was loaded. An earlier load explains no further switch. */
  #shownLoadedAt = 0;
  /** Traces from before this moment are accounted for. */
  #settledAt = Date.now() - LOADING_MS;

  constructor(home: string, pid: number, argv: readonly string[]) {
    this.#home = home;
    this.#pid = pid;
    this.#resumed = resumedId(argv);
  }

  find(title: TitleReading, known: KnownToUs, read: (title: string) => TitleReading): Shown {
    const now = Date.now();
    if (known.id !== this.#last.id) {
      this.#last = { id: known.id, names: this.#last.names };
      this.#settledAt = Math.max(this.#settledAt, known.stateSince);
      const loaded = loadedThreads(this.#home).find(({ id }) => id === known.id);
      this.#shownLoadedAt = Math.max(this.#shownLoadedAt, loaded?.at ?? 0);
    }
    if (title.names.join('\n') !== this.#last.names) this.#namesChangedAt = now;
    this.#last.names = title.names.join('\n');
    if (known.id) this.#resumed = undefined;
    // Codex opens no thread during a turn.
    if (known.id) this.#settledAt = Math.max(this.#settledAt, known.stateSince - NOTICING_MS);

    const shown = this.#byId(title, known) ?? this.#byName(title, known, read);
    if (!shown.isUnsure) this.#puzzledSince = undefined;
    if (shown.id !== known.id) this.#settledAt = now;
    return shown;
  }

  #byId({ idPrefix }: TitleReading, known: KnownToUs): Shown | undefined {
    if (!idPrefix) return undefined;
    const ids = [known.id, ...loadedThreads(this.#home).map(({ id }) => id)];
    const id = ids.find((each) => each?.startsWith(idPrefix));
    return id ? { id: this.#mainThread(id), isAside: this.#mainThread(id) !== id } : undefined;
  }

  #byName(title: TitleReading, known: KnownToUs, read: (title: string) => TitleReading): Shown {
    const names = currentNames(this.#home);
    const fits = ({ names: shown }: TitleReading, id: string): boolean =>
      shown.length === 0 || shown.some((text) => standsFor(text, names.get(id) ?? ''));
    const named = title.names.length === 0 ? [] : [...names.keys()].filter((id) => fits(title, id));
    const isBusy = (title.state ?? known.state) !== 'idle';
    const threads = [...new Set(named.map((id) => this.#mainThread(id)))];
    const stay = { id: known.id };
    const unannounced = (): Shown | undefined => {
      const hasLookalike = !known.id || !named.includes(known.id) || threads.length > 1;
      const fitsPane = (id: string, text?: string): boolean => fits(text === undefined ? title : read(text), id);
      return isBusy || !hasLookalike ? undefined : this.#byTraces(known, fitsPane);
    };

    if (this.#resumed && fits(title, this.#resumed)) return { id: this.#resumed };
    if (known.id && (fits(title, known.id) || (!names.has(known.id) && this.#showsPromptOf(title, known.id)))) {
      this.#last.wasNamed ||= named.includes(known.id);
      return unannounced() ?? stay;
    }
    if (known.id && threads.includes(known.id)) return { ...stay, isAside: true };
    if (!known.id && title.names.length === 0) return unannounced() ?? stay;

    const [newest] = loadedThreads(this.#home);
    if (known.id && newest && newest.id !== known.id && Math.abs(this.#namesChangedAt - newest.at) < LOADING_MS) {
      // A side chat has no name for its first moments, which looks like an empty page until its transcript appears.
      if (this.#mainThread(newest.id) === known.id) return { ...stay, isAside: true };
      if (Date.now() - newest.at < SETTLING_MS && !transcriptOf(this.#home, newest.id))
        return { ...stay, isUnsure: true };
    }

    // While a first prompt is at work, it stands in for the name, and may equal an older thread's.
    const possible = isBusy ? threads.filter((id) => this.#isRunning(id)) : threads;
    if (possible.length === 1) return { id: possible[0] };
    const justLoaded = loadedThreads(this.#home)
      .filter(({ at }) => at > this.#shownLoadedAt && Math.abs(this.#namesChangedAt - at) < LOADING_MS)
      .filter(({ id }) => id !== known.id && fits(title, id));
    const [only, ...more] = justLoaded.map(({ id }) => id).filter((id) => !this.#isElsewhere(id, known));
    const isResumed = only && more.length === 0 && !isBusy && transcriptOf(this.#home, only);
    if (isResumed && this.#mainThread(only) === only) return { id: only };

    const hasLeft = possible.length > 1 || (this.#last.wasNamed && title.names.every((name) => name === ''));
    if (!known.id || hasLeft) return { id: undefined };
    // The index may have a new name a moment before the title has it, or the other way round.
    this.#puzzledSince ??= Date.now();
    if (Date.now() - this.#puzzledSince < NOTICING_MS) return { ...stay, isUnsure: true };
    return isBusy && !title.names.includes('') ? stay : { id: undefined };
  }

  /** For a switch that the title does not show. A trace counts where no other Codex can have left it. */
  #byTraces(known: KnownToUs, fits: (id: string, otherTitle?: string) => boolean): Shown | undefined {
    const loaded = loadedThreads(this.#home).find(({ id, at }) => at > this.#settledAt && id !== known.id);
    const at = Math.max(loaded?.at ?? 0, known.id ? resumeTypedAt(this.#home) : 0);
    if (at <= this.#settledAt) return undefined;
    if (Date.now() - at < SETTLING_MS) return { id: known.id, isUnsure: true };
    this.#settledAt = at;

    const id = loaded?.id;
    if (id && (!fits(id) || this.#mainThread(id) !== id || this.#isRunning(id) || this.#isElsewhere(id, known)))
      return undefined;
    const ruledOut = known
      .otherPanes()
      .filter(({ state, terminalTitle }) => state !== 'idle' || (id && !fits(id, terminalTitle)));
    const suspects = processes
      .inForeground()
      .filter(({ argv, tty }) => programOf(argv) === 'codex' && mayHavePrintedSince(tty, at))
      .filter(({ pid, tty }) => pid === this.#pid || this.#sharesHome(pid, tty, known))
      .filter(({ tty }) => !ruledOut.some((pane) => pane.tty === tty));
    const ownTerminal = processes.inspect(this.#pid)?.tty;
    return suspects.length > 0 && suspects.every(({ tty }) => tty === ownTerminal) ? { id } : undefined;
  }

  /** Until Codex has named a thread, its title shows the start of the first prompt. */
  #showsPromptOf({ names }: TitleReading, id: string): boolean {
    const { prompt, review } = openingOf(transcriptOf(this.#home, id));
    return names.some((name) => name !== '' && standsFor(name, prompt ?? review ?? ''));
  }

  #mainThread(id: string): string {
    const transcript = transcriptOf(this.#home, id);
    const isSideChat = threadField(transcript, 'thread_source') === 'tui_side_chat';
    return (isSideChat && threadField(transcript, 'forked_from_id')) || id;
  }

  /** Where its variables cannot be read, a Codex of this folder is one whose pane we follow. */
  #sharesHome(pid: number, tty: string, known: KnownToUs): boolean {
    const env = locatingVariables(pid);
    return env ? isSameFile(configFolder(env), this.#home) : known.otherPanes().some((pane) => pane.tty === tty);
  }

  #isRunning(id: string): boolean {
    return lastTurn(transcriptOf(this.#home, id)).state === 'working';
  }

  #isElsewhere(id: string, known: KnownToUs): boolean {
    return known.otherPanes().some((pane) => pane.id === id);
  }
}
