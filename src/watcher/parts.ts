import { settingsFile, type StatePaths } from '../paths.ts';
import { Inbox } from './inbox.ts';
import { Intake } from './intake.ts';
import { Jobs } from './jobs.ts';
import { LiveSettings } from './live-settings.ts';
import { Liveness } from './liveness.ts';
import type { Log } from './log.ts';
import { Lookup } from './lookup.ts';
import { Placement } from './placement.ts';
import { Screens } from './screens.ts';
import { Servers } from './servers.ts';
import { Sessions } from './sessions.ts';
import { SharedPlacement } from './shared-placement.ts';
import { PaneStore } from './store/pane-store.ts';
import { TitleStore } from './store/title-store.ts';
import { Tabs } from './tabs.ts';

export interface Parts {
  settings: LiveSettings;
  servers: Servers;
  tabs: Tabs;
  liveness: Liveness;
  sessions: Sessions;
  placement: Placement;
  jobs: Jobs;
  intake: Intake;
  inbox: Inbox;
  lookup: Lookup;
}

/** The one place where the watcher's parts meet. */
export function assemble(paths: StatePaths, log: Log): Parts {
  const settings = new LiveSettings(settingsFile(), log);
  const servers = new Servers(paths.servers, log);
  const tabs = new Tabs(settings, new PaneStore(paths.panes, log), new TitleStore(paths.titles, log), log);
  const liveness = new Liveness(tabs, servers, log);
  const screens = new Screens(tabs, log);
  const sessions = new Sessions(tabs, screens);
  const placement = new Placement(tabs, servers);
  const jobs = new Jobs(tabs, screens, settings, log);
  const sharedPlacement = new SharedPlacement(tabs, placement);
  const intake = new Intake({ settings, placement, sharedPlacement, sessions, liveness, log });
  const inbox = new Inbox(paths.inbox, log, (envelope) => intake.accept(envelope));

  settings.listeners.push(() => {
    for (const tab of tabs.all()) {
      tabs.dispatch(tab, { type: 'switches-changed' });
      // A title that we no longer follow would outlive its conversation.
      if (settings.values[`agents.${tab.rules.current?.agent}.hooks`] !== false) continue;
      tabs.dispatch(tab, { type: 'exit' });
      tabs.dispatch(tab, { type: 'hooks-paused' });
    }
  });
  const parts = { settings, servers, tabs, liveness, sessions, placement, jobs, intake, inbox };
  return { ...parts, lookup: new Lookup(parts) };
}
