import { LastingError } from '../../errors.ts';
import type { Finding } from '../../findings.ts';
import { isRunning, pidExists } from '../../system/processes.ts';
import { retrying } from '../../system/retry.ts';
import {
  MARKS,
  RELEASED_VIEW,
  type DiagnosedPane,
  type Host,
  type JumpStart,
  type Multiplexer,
  type PaneInfo,
  type PaneView,
  type ServerAddress,
} from '../types.ts';
import { diagnoseServer, diagnoseWindow } from './diagnose.ts';
import { jumpTo } from './jump.ts';
import { LabelFits } from './label-fits.ts';
import { LabelGlobals } from './label-globals.ts';
import { watchLayout } from './layout-watch.ts';
import {
  manualNameIn,
  notePaneTitle,
  noteWindow,
  renameWindow,
  runRoutine,
  showManualName,
  viewCommands,
} from './naming.ts';
import { LIST_PANES, listPane, parsePanes } from './pane-list.ts';
import { HAS_NAMES, IS_SHOWN, isWrapped, prepareExtras, prepareNames, SHOW_FORMAT, wakeIfShown } from './prepare.ts';
import { runScript, TmuxError, type Scripts } from './run.ts';
import { shellControl } from './shells.ts';
import { setAgentTitles } from './terminal-title.ts';
import { quote, safeText } from './text.ts';
import { unprepareServer, wasPrepared } from './unprepare.ts';

export class TmuxServer implements Multiplexer {
  readonly reportsTerminalTitles = true;
  readonly safeText = safeText;
  readonly #scripts: Scripts = {
    run: (script, answer) => this.#run(script, answer),
    inPane: (id, commands) => this.#inPane(id, commands),
  };
  readonly shells = shellControl({ ...this.#scripts, panes: () => this.panes() });
  readonly #address: ServerAddress;
  readonly #pid: number;
  readonly #host: Host;
  /** The latest view of each pane that has one, also while it is being written. */
  readonly #views = new Map<string, PaneView>();
  /** The views that tmux is known to have, so that only changes need be sent. */
  readonly #shown = new Map<string, PaneView>();
  readonly #globals = new LabelGlobals();
  readonly #fits = new LabelFits(this.#scripts, this.#views);
  #ended = false;

  constructor(address: ServerAddress, host: Host) {
    this.#address = address;
    this.#pid = address.pid ?? 0;
    this.#host = host;
    this.#checkProcess();
  }

  isRunning(): boolean {
    this.#ended ||= !pidExists(this.#pid);
    return !this.#ended;
  }

  async prepare(): Promise<void> {
    await prepareNames(this.#address);
    await prepareExtras(this.#address, this.#host.launcher);
    const updates = Array.from(this.#views.keys(), (id) => this.#inPane(id, runRoutine(id, 'update')));
    if (updates.length > 0) await this.#run(updates.join('\n'));
  }

  async unprepare(): Promise<void> {
    if (!(await wasPrepared(this.#address))) return;
    await this.show(new Map((await this.panes()).map(({ id }) => [id, RELEASED_VIEW])));
    this.#fits.cancel();
    await unprepareServer(this.#address);
  }

  diagnose(subject: string, settings: { holdPaneTitle: boolean }): Promise<Finding[]> {
    return diagnoseServer(this.#address, subject, settings);
  }

  diagnoseWindow(pane: DiagnosedPane): Promise<Finding[]> {
    return diagnoseWindow(this.#address, pane);
  }

  /** The text goes through an option, since `display-message` runs the formats in its argument. */
  async notify(id: string, text: string): Promise<void> {
    const script = [
      `set -g @alera_message ${quote(safeText(text))}`,
      `display-message -d 4000 -t ${quote(id)} '#{@alera_message}'`,
      'set -gu @alera_message',
    ];
    await this.#run(script.join('\n'));
  }

  async pane(id: string): Promise<PaneInfo | undefined> {
    if (!isPaneId(id)) return undefined;
    return parsePanes(await this.#run(this.#inPane(id, listPane(id))), this.#pid)[0];
  }

  async panes(): Promise<PaneInfo[]> {
    const panes = parsePanes(await this.#run(LIST_PANES), this.#pid);
    if (panes.length === 0) this.#checkProcess();
    return panes;
  }

  async capture(id: string, historyLines: number, styled = false): Promise<string> {
    const capture = `capture-pane -p -J ${styled ? '-e ' : ''}-t ${id}`;
    // On the alternate screen, the history is the shell's from before the program started.
    const script = `if -F -t ${id} '#{alternate_on}' { ${capture} } { ${capture} -S -${historyLines} }`;
    const lines = (await this.#run(this.#inPane(id, script))).split('\n');
    return lines.map((line) => line.trimEnd()).join('\n');
  }

  async show(views: ReadonlyMap<string, PaneView>): Promise<void> {
    const takesNameAway = [...views].some(([id, { name }]) => name === null && this.#views.get(id)?.name);
    const lines = [...views].flatMap(([id, view]) => {
      const commands = viewCommands(id, view, this.#shown.get(id));
      if (view.mark === MARKS.unseen) commands.push(wakeIfShown(id));
      this.#shown.delete(id);
      if (view.title === null && view.state === null) this.#views.delete(id);
      else this.#views.set(id, view);
      return commands.length > 0 ? [this.#inPane(id, commands.join(' ; '))] : [];
    });
    lines.unshift(...this.#globals.commands(views));
    const format = lines.length > 0 ? await this.#runLabelled([...lines, SHOW_FORMAT]) : undefined;
    for (const [id, view] of views) if (this.#views.has(id)) this.#shown.set(id, view);
    // The shortened forms of a name must not outlast it, as they would if the watcher ended next.
    if (takesNameAway) await this.#fits.writeNow();
    else this.#fits.writeSoon();
    if (format !== undefined && !isWrapped(format)) await this.prepare();
  }

  async shownPanes(): Promise<string[]> {
    return (await this.#run(`list-panes -a -F '#{?${IS_SHOWN},#{pane_id},}'`)).match(/%\d+/g) ?? [];
  }

  async clientTerminals(): Promise<string[]> {
    return (await this.#run("list-clients -F '#{?client_control_mode,,#{client_tty}}'")).split('\n').filter(Boolean);
  }

  async listenForAgentTitles(pattern: string): Promise<void> {
    await this.#run(setAgentTitles(pattern));
  }

  async notePaneTitle(id: string): Promise<void> {
    await this.#run(this.#inPane(id, notePaneTitle(id)));
  }

  async noteWindowName(id: string): Promise<void> {
    await this.#run(this.#inPane(id, noteWindow(id)));
  }

  async takeWindow(id: string): Promise<void> {
    await this.#run(this.#inPane(id, runRoutine(id, 'take')));
  }

  async resetWindow(id: string): Promise<string | undefined> {
    return manualNameIn(await this.#run(this.#inPane(id, `${showManualName(id)} ; ${runRoutine(id, 'reset')}`)));
  }

  async manualWindowName(id: string): Promise<string | undefined> {
    return manualNameIn(await this.#run(this.#inPane(id, showManualName(id))));
  }

  async renameWindow(id: string, name: string): Promise<void> {
    await this.#run(this.#inPane(id, renameWindow(id, name)));
  }

  async inFront(): Promise<{ paneId: string; client: string | undefined }> {
    const [paneId = '', client] = (await this.#run("display -p '#{pane_id} #{client_name}'")).trim().split(' ');
    return { paneId, client };
  }

  focus(id: string, from: JumpStart = {}): Promise<number | void> {
    return jumpTo(this.#scripts, id, from);
  }

  watchLayout(changed: () => void): () => void {
    const isRunning = (): boolean => {
      this.#checkProcess();
      return this.isRunning();
    };
    const formatLost = (): void =>
      void retrying(
        () => this.prepare(),
        (error) => !(error instanceof LastingError) && isRunning(),
      ).catch(() => undefined);
    return watchLayout(this.#address, { changed, formatLost, isRunning });
  }

  async #runLabelled(lines: string[]): Promise<string> {
    try {
      const script = lines.join('\n');
      // An earlier watcher has usually set the server up, and a draft need not wait for that to be done again.
      const answer = await this.#run(`if -F '${HAS_NAMES}' { ${script} }`);
      if (answer) return answer;
      await prepareNames(this.#address);
      return await this.#run(script);
    } catch (error) {
      this.#globals.forget();
      throw error;
    }
  }

  /** Skips a closed pane without an error, and a pane of a newer server at the same socket. */
  #inPane(id: string, commands: string): string {
    if (!isPaneId(id)) throw new TmuxError('a tmux pane id looks like %3');
    return `if -F -t ${id} '#{==:#{pid}#{pane_id},${this.#pid}${id}}' { ${commands} }`;
  }

  async #run(script: string, answer?: RegExp): Promise<string> {
    if (!this.isRunning()) throw new TmuxError('tmux has exited', true);
    try {
      return await runScript(this.#address, script, answer);
    } catch (error) {
      this.#ended ||= error instanceof TmuxError && error.serverGone;
      this.#checkProcess();
      throw error;
    }
  }

  #checkProcess(): void {
    this.#ended ||= !isRunning({ pid: this.#pid, started: this.#address.instance });
  }
}

function isPaneId(id: string): boolean {
  return /^%\d+$/.test(id);
}
