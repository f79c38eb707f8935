import { settingsFile, type StatePaths } from '../system/paths.ts';
import { Conversations } from './events/conversations.ts';
import { Inbox } from './events/inbox.ts';
import { Router } from './events/router.ts';
import { Jobs } from './jobs/jobs.ts';
import { PromptLocator } from './locate/by-prompt.ts';
import { TerminalLocator } from './locate/by-terminal.ts';
import { ClientLocator } from './locate/for-client.ts';
import type { Log } from './log.ts';
import { Liveness } from './panes/liveness.ts';
import { PaneOutput } from './panes/output.ts';
import { Panes } from './panes/panes.ts';
import { ServerRegistry } from './servers/registry.ts';
import { LiveSettings } from './settings.ts';
import { PaneStore } from './store/pane-store.ts';
import { TitleStore } from './store/title-store.ts';

export interface Services {
  settings: LiveSettings;
  servers: ServerRegistry;
  panes: Panes;
  liveness: Liveness;
  conversations: Conversations;
  byTerminal: TerminalLocator;
  jobs: Jobs;
  router: Router;
  inbox: Inbox;
  forClient: ClientLocator;
}

/** The one place where the watcher's parts meet. */
export function assemble(paths: StatePaths, log: Log): Services {
  const settings = new LiveSettings(settingsFile(), log);
  const servers = new ServerRegistry(paths.servers, log);
  const panes = new Panes(settings, new PaneStore(paths.panes, log), new TitleStore(paths.titles, log), log);
  const liveness = new Liveness(panes, servers, log);
  const output = new PaneOutput(panes, log);
  const conversations = new Conversations(panes, output);
  const byTerminal = new TerminalLocator(panes, servers);
  const jobs = new Jobs(panes, output, settings, log);
  const byPrompt = new PromptLocator(panes, byTerminal);
  const router = new Router({ settings, byTerminal, byPrompt, conversations, liveness, log });
  const inbox = new Inbox(paths.inbox, log, (envelope) => router.accept(envelope));

  settings.listeners.push(() => {
    for (const pane of panes.all()) {
      panes.dispatch(pane, { type: 'switches-changed' });
      // A title that we no longer follow would outlive its conversation.
      if (settings.values[`agents.${pane.naming.current?.agent}.hooks`] !== false) continue;
      panes.dispatch(pane, { type: 'exit' });
      panes.dispatch(pane, { type: 'hooks-paused' });
    }
  });
  const services = { settings, servers, panes, liveness, conversations, byTerminal, jobs, router, inbox };
  return { ...services, forClient: new ClientLocator(services) };
}
