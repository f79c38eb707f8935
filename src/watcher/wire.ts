import type { Socket } from 'node:net';
import type { JSONRPCServer } from 'json-rpc-2.0';
import { settingsFile, type StatePaths } from '../system/paths.ts';
import { Conversations } from './events/conversations.ts';
import { EventDiagnostics } from './events/diagnostics.ts';
import { Inbox } from './events/inbox.ts';
import { Launches } from './events/launches.ts';
import { Loans } from './events/loans.ts';
import { Neighbours } from './events/neighbours.ts';
import { Router } from './events/router.ts';
import { Senders } from './events/senders.ts';
import { Witnesses } from './events/witnesses.ts';
import { History } from './history/history.ts';
import { Recorder } from './history/recorder.ts';
import { RestoredPanes } from './history/restored-panes.ts';
import { Resumer } from './history/resumer.ts';
import { Seats } from './history/seats.ts';
import { Shells } from './history/shells.ts';
import { shrinkHeapWhenQuiet } from './idle-heap.ts';
import { Jobs } from './jobs/jobs.ts';
import { PromptLocator } from './locate/by-prompt.ts';
import { TerminalLocator } from './locate/by-terminal.ts';
import { ViewerLocator } from './locate/by-viewer.ts';
import { FarAgents } from './locate/far-agents.ts';
import { ClientLocator } from './locate/for-client.ts';
import { QuietStarts } from './locate/quiet-starts.ts';
import { RunningAgents } from './locate/running-agents.ts';
import { Log } from './log.ts';
import { Attention } from './panes/attention.ts';
import { FirstOutput } from './panes/first-output.ts';
import { Liveness } from './panes/liveness.ts';
import { notify } from './panes/notify.ts';
import { PaneOutput } from './panes/output.ts';
import { Panes } from './panes/panes.ts';
import { SuspendedAgents } from './panes/suspended.ts';
import { serveClient } from './rpc/connection.ts';
import { createMethods } from './rpc/methods.ts';
import { Subscribers } from './rpc/subscribers.ts';
import { ServerRegistry } from './servers/registry.ts';
import { LiveSettings } from './settings.ts';
import { StateFolder } from './state-folder.ts';
import { HistoryStore } from './store/history-store.ts';
import { PaneStore } from './store/pane-store.ts';
import { ServerStore } from './store/server-store.ts';
import { TitleStore } from './store/title-store.ts';
import { Upgrade } from './upgrade.ts';

export interface Services {
  inbox: Inbox;
  settings: LiveSettings;
  servers: ServerRegistry;
  panes: Panes;
  liveness: Liveness;
  loans: Loans;
  jobs: Jobs;
  upgrade: Upgrade;
  rpc: JSONRPCServer<Socket>;
}

interface Life {
  inForeground: boolean;
  stop(): void;
}

/** The one place where the watcher's parts are built and subscribed to each other. */
export function wire(paths: StatePaths, folder: StateFolder, log: Log, { inForeground, stop }: Life): Services {
  const settings = new LiveSettings(settingsFile(), log);
  const servers = new ServerRegistry(new ServerStore(paths.servers), log);
  const titles = new TitleStore(paths.titles, log);
  const panes = new Panes(settings, new PaneStore(paths.panes, log), titles, log);
  const liveness = new Liveness(panes, servers, log);
  const suspended = new SuspendedAgents(panes);
  const attention = new Attention(panes, log);
  const output = new PaneOutput();
  const firstOutput = new FirstOutput(panes, output, log);
  const jobs = new Jobs(panes, output, settings, log);

  const byTerminal = new TerminalLocator(panes, servers);
  const byPrompt = new PromptLocator(panes, byTerminal);
  const far = new FarAgents(panes, liveness, settings);
  const running = new RunningAgents(panes, settings, far);
  const byViewer = new ViewerLocator(byTerminal, running);
  const forClient = new ClientLocator({ panes, servers, liveness, suspended, byTerminal, running });

  const conversations = new Conversations(panes, output);
  const witnesses = new Witnesses(panes, conversations, log);
  const neighbours = new Neighbours(panes, conversations);
  const launches = new Launches(panes, output, running);
  new QuietStarts(liveness, byTerminal, running, log).watch();
  const diagnostics = new EventDiagnostics(log);
  const loans = new Loans(paths.loans, log);
  const router = new Router({
    settings,
    senders: new Senders(panes, servers, loans),
    loans,
    byTerminal,
    byPrompt,
    byViewer,
    neighbours,
    launches,
    liveness,
    diagnostics,
    log,
  });
  const inbox = new Inbox(paths.inbox, log, (envelope) => {
    const handled = router.accept(envelope);
    recorder.noteFarewell(envelope, handled);
    return handled;
  });

  const historyStore = new HistoryStore(paths.history, log);
  const seats = new Seats(historyStore, panes, servers, log);
  const recorder = new Recorder({ store: historyStore, seats, panes, servers, settings, log });
  const history = new History(historyStore, titles, panes);
  const restored = new RestoredPanes(history, recorder, panes, log);
  const shells = new Shells();
  const past = { history, recorder, restored, shells, resumer: new Resumer(panes, shells, settings, loans) };

  const subscribers = new Subscribers();
  const upgrade = new Upgrade(panes, settings, log, inForeground ? undefined : stop);
  const rpc = createMethods(
    { settings, servers, panes, liveness, inbox, diagnostics, forClient, running, output, jobs, subscribers, ...past },
    stop,
  );

  folder.on('client', (client) => serveClient(client, rpc));
  folder.on('event-arrived', () => inbox.wake());
  folder.on('client', shrinkHeapWhenQuiet).on('event-arrived', shrinkHeapWhenQuiet);
  folder.on('lost', stop);
  folder.on('recreated', () => {
    servers.saveAll();
    panes.saveAll();
    historyStore.rewrite();
    for (const { multiplexer } of servers.all()) multiplexer.show(new Map()).catch(log.failed('save the tab titles'));
  });
  panes.on('changed', (pane) => {
    liveness.follow(pane);
    if (!pane.agentProcess) loans.dropEnded();
    firstOutput.follow(pane);
    witnesses.follow(pane);
    neighbours.follow(pane);
    recorder.follow(pane);
    subscribers.paneChanged(pane);
    upgrade.checkSoon();
  });
  panes.on('displaced', (pane, process, conversation) => suspended.displaced(pane, process, conversation));
  panes.on('terminal-title', (pane) => witnesses.lookSoon(pane));
  panes.on('needs-user', (pane) => void attention.needsUser(pane));
  panes.on('orphaned', (record, activeAt) => recorder.adopt(record, activeAt));
  panes.on('closed', () => upgrade.checkSoon());
  panes.on('start-job', (pane, job) => jobs.start(pane, job));
  panes.on('cancel-job', (pane) => jobs.cancel(pane));
  attention.on('missed', (pane) => void notify(pane, settings.values).catch(log.failed('notify')));
  servers.on('layout-changed', (server) => {
    liveness.review(server);
    restored.lookSoon(server);
    void attention.noteLooks(server);
  });
  liveness.on('listed', (server, open) => void far.review(server, open));
  settings.on('changed', () => {
    panes.obeySettings();
    recorder.catchUp().catch(log.failed('shorten the history'));
    subscribers.settingsChanged();
    upgrade.checkSoon();
  });

  return { inbox, settings, servers, panes, liveness, loans, jobs, upgrade, rpc };
}
