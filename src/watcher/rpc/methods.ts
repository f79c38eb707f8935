import type { Socket } from 'node:net';
import { createJSONRPCErrorResponse, JSONRPCErrorCode, JSONRPCErrorException, JSONRPCServer } from 'json-rpc-2.0';
import * as v from 'valibot';
import { refusalOf, type Refusal } from '../../conversation/titling.ts';
import { causeOf } from '../../errors.ts';
import { version } from '../../package.ts';
import { needsUser } from '../../protocol/next-waiting.ts';
import { ErrorCode, TITLE_CAPABILITY, type Diagnostics, type Methods, type Tab } from '../../protocol/types.ts';
import { withoutEvidentSecrets } from '../../secrets/shown.ts';
import type { Environment } from '../../system/environment.ts';
import { processes } from '../../system/processes.ts';
import { retainPrompt } from '../../title/prompt/retain.ts';
import { safeLine } from '../events/agent-event.ts';
import { EventDiagnostics } from '../events/diagnostics.ts';
import { Inbox } from '../events/inbox.ts';
import { JobCancelled, Jobs } from '../jobs/jobs.ts';
import { ownerOf } from '../jobs/owner.ts';
import { ClientLocator } from '../locate/for-client.ts';
import { RunningAgents } from '../locate/running-agents.ts';
import { Liveness } from '../panes/liveness.ts';
import { PaneOutput } from '../panes/output.ts';
import type { Pane } from '../panes/pane.ts';
import { Panes } from '../panes/panes.ts';
import { isListed, publicTab } from '../panes/present.ts';
import { styledRows, textOf } from '../panes/preview.ts';
import { Undo } from '../panes/undo.ts';
import { explainUntitled } from '../panes/untitled.ts';
import { ServerRegistry } from '../servers/registry.ts';
import { LiveSettings } from '../settings.ts';
import { addHistoryMethods, type HistoryNeeds } from './history-methods.ts';
import { nothing, pid, whereabouts, type Reply } from './method.ts';
import type { Subscribers } from './subscribers.ts';

const LONGEST_TITLE = 80;

const REFUSALS: Record<Refusal, [string, number]> = {
  disabled: ['generation is off; run `alera-titles config set enabled true`', ErrorCode.disabled],
  busy: ['a title is being generated for this pane already', ErrorCode.busy],
  manual: ['the pane has a manual name', ErrorCode.skipped],
  'no-agent': ['no agent runs in the pane', ErrorCode.skipped],
};

const tabId = v.string();
const loan = { pid, env: v.optional(whereabouts.env) };

interface Needs extends HistoryNeeds {
  settings: LiveSettings;
  servers: ServerRegistry;
  panes: Panes;
  liveness: Liveness;
  inbox: Inbox;
  diagnostics: EventDiagnostics;
  forClient: ClientLocator;
  running: RunningAgents;
  output: PaneOutput;
  jobs: Jobs;
  subscribers: Subscribers;
}

/** The protocol's methods. Parameters are checked strictly, so a client can set nothing but what is listed. */
export function createMethods(needs: Needs, stop: () => void): JSONRPCServer<Socket> {
  const { settings, panes, inbox, diagnostics, jobs, liveness, forClient, running, subscribers } = needs;
  const undo = new Undo(panes);
  const rpc = new JSONRPCServer<Socket>({ errorListener: () => undefined });
  rpc.mapErrorToJSONRPCErrorResponse = (id, error) =>
    error instanceof JSONRPCErrorException
      ? createJSONRPCErrorResponse(id, error.code, error.message)
      : createJSONRPCErrorResponse(
          id,
          error instanceof JobCancelled ? ErrorCode.cancelled : ErrorCode.failed,
          causeOf(error),
        );

  function method<Name extends keyof Methods, Params>(
    name: Name,
    schema: v.GenericSchema<unknown, Params>,
    answer: (params: Params, client: Socket) => Reply<Name> | Promise<Reply<Name>>,
  ): void {
    rpc.addMethod(name, (params: unknown, client) => {
      const checked = v.safeParse(schema, params);
      if (!checked.success) {
        const field = v.getDotPath(checked.issues[0])?.slice(0, 40) ?? 'params';
        throw new JSONRPCErrorException(`${field} is missing, unknown or invalid`, JSONRPCErrorCode.InvalidParams);
      }
      settings.refresh();
      return answer(checked.output, client);
    });
  }

  function refuse(refusal: Refusal): never {
    const [message, code] = REFUSALS[refusal];
    throw new JSONRPCErrorException(refusal === 'disabled' ? (settings.error ?? message) : message, code);
  }

  async function listed(isWanted: (pane: Pane) => boolean = () => true): Promise<Pane[]> {
    await inbox.catchUp();
    await liveness.catchUp(panes.all().filter(isWanted));
    return panes.all().filter((pane) => isListed(pane) && isWanted(pane));
  }

  async function list(): Promise<Tab[]> {
    return (await listed()).map(publicTab);
  }

  method('hello', nothing, () => ({
    name: 'alera-titles',
    version,
    capabilities: [TITLE_CAPABILITY],
    pid: process.pid,
    settingsFile: settings.file,
    settingsError: settings.error,
    settings: { enabled: settings.values.enabled, showTitlesInSidebar: settings.values.showTitlesInSidebar },
  }));

  method('tabs.list', nothing, list);

  method('tabs.inNeed', nothing, async () => (await listed(({ doing }) => needsUser(doing))).map(publicTab));

  method('tabs.subscribe', nothing, async (_, client) => {
    const tabs = await list();
    subscribers.add(client, tabs);
    return tabs;
  });

  method(
    'tabs.find',
    v.strictObject({ ...whereabouts, pane: v.optional(v.string()), beside: v.optional(v.boolean()) }),
    async (params) => {
      await Promise.all([inbox.catchUp(), processes.refresh()]);
      const pane = await forClient.find(params, params.pane);
      return publicTab(params.beside ? await forClient.agentBeside(pane) : pane);
    },
  );

  /** Stands in for the active pane where a multiplexer cannot tell it. */
  let lastFocused: string | null = null;
  method('tabs.current', v.strictObject({ ...whereabouts, beside: v.optional(v.boolean()) }), async (params) => {
    return (await forClient.current(params, params.beside)) ?? { tabId: lastFocused };
  });

  const sidebar = v.optional(v.strictObject(whereabouts));
  method('tabs.focus', v.strictObject({ tabId, client: v.optional(v.string()), sidebar }), async (params) => {
    await forClient.jump(forClient.byId(params.tabId), params.client, params.sidebar);
    lastFocused = params.tabId;
    return null;
  });

  method('tabs.preview', v.strictObject({ tabId, styled: v.optional(v.boolean()) }), async (params) => {
    const { server, info } = forClient.byId(params.tabId);
    const rows = styledRows(await server.multiplexer.capture(info.id, 0, params.styled));
    return { text: textOf(rows), rows: params.styled ? rows : undefined };
  });

  method('servers.attach', v.strictObject(whereabouts), async (params) => {
    await Promise.all([inbox.catchUp(), processes.refresh()]);
    return { attached: await forClient.attach(params) };
  });

  const expected = { expectedConversationId: v.nullable(v.string()), expectedRevision: v.nullable(v.number()) };
  const generateParams = v.strictObject({ tabId, ...expected, bulk: v.optional(v.boolean()), ...loan });
  method('aiText.agentTitle.generate', generateParams, async (params) => {
    const pane = forClient.byId(params.tabId);
    const { conversationId, revision } = publicTab(pane);
    if (params.expectedConversationId !== conversationId || params.expectedRevision !== revision) {
      throw new JSONRPCErrorException("the pane's conversation or title has changed; try again", ErrorCode.stale);
    }
    const by = params.bulk ? 'bulk' : 'user';
    const refusal = refusalOf(pane.naming, by, panes.world);
    if (refusal) refuse(refusal);
    // The job must start at once, or a second request would find the pane free. It reaches the window only at its end.
    const windowName = pane.server.multiplexer.manualWindowName(pane.info.id);
    await undo.record(pane, 'generate', () => jobs.regenerate(pane, by, lentBy(params)), windowName);
    const after = publicTab(pane);
    // The pane may have been renamed or switched while the title was on its way to the screen.
    if (!after.title || after.source === 'manual' || after.conversationId !== conversationId) throw new JobCancelled();
    return { ...after, title: after.title };
  });

  method('aiText.agentTitle.rename', v.strictObject({ tabId, title: v.string() }), async (params) => {
    const pane = forClient.byId(params.tabId);
    const text = safeLine(params.title, 2 * LONGEST_TITLE, withoutEvidentSecrets);
    if (!text || [...text].length > LONGEST_TITLE) {
      const lack = params.title.trim() ? 'only a secret or control characters' : 'empty; `reset` removes a title';
      const problem = text ? `longer than ${LONGEST_TITLE} characters` : lack;
      throw new JSONRPCErrorException(`the title is ${problem}`, JSONRPCErrorCode.InvalidParams);
    }
    await undo.record(pane, 'rename', async () => panes.dispatch(pane, { type: 'rename', text }));
    await pane.server.shown();
    return publicTab(pane);
  });

  method('aiText.agentTitle.reset', v.strictObject({ tabId }), async (params) => {
    const pane = forClient.byId(params.tabId);
    const { server, info } = pane;
    // A reset that fails may still have dropped the window's name, so that is read first.
    const before = server.prepare().then(() => server.multiplexer.manualWindowName(info.id));
    const dropped = before.then(() => server.multiplexer.resetWindow(info.id));
    const windowName = dropped.catch(() => before);
    await undo.record(pane, 'reset', async () => panes.dispatch(pane, { type: 'reset' }), windowName);
    await Promise.all([server.shown(), dropped]);
    return publicTab(pane);
  });

  method('aiText.agentTitle.dropsWindowName', v.strictObject({ tabId }), async (params) => {
    const pane = forClient.byId(params.tabId);
    const name = await pane.server.multiplexer.manualWindowName(pane.info.id);
    if (name === undefined) return { generate: false, reset: false };
    const isGeneric = settings.values.genericNames.includes(name.toLowerCase());
    return { generate: !isGeneric && pane.agentProcess !== null && (await jobs.isAloneInWindow(pane)), reset: true };
  });

  method('aiText.agentTitle.undo', v.strictObject({ tabId }), async (params) => {
    const pane = forClient.byId(params.tabId);
    await undo.undo(pane);
    return publicTab(pane);
  });

  const tryParams = v.strictObject({ text: v.string(), tabId: v.optional(tabId), ...loan });
  method('aiText.agentTitle.try', tryParams, async (params) => {
    if (!settings.values.enabled) refuse('disabled');
    const started = performance.now();
    const pane = params.tabId === undefined ? undefined : forClient.byId(params.tabId);
    const { text, provider, obstacle } = await jobs.sample(retainPrompt(params.text), pane, lentBy(params));
    return { title: text, provider, obstacle, milliseconds: Math.round(performance.now() - started) };
  });

  addHistoryMethods(method, needs, listed);

  method('watcher.diagnostics', nothing, async () => {
    await processes.refresh();
    const servers = needs.servers.all();
    // An agent whose hooks never ran is known only by its process.
    await Promise.allSettled(servers.map((server) => running.discover(server)));
    const untitled: Diagnostics['untitled'] = {};
    const unknownEnvironments: string[] = [];
    for (const pane of panes.all()) {
      const why = await explainUntitled(pane, needs.output).catch(() => undefined);
      if (why) untitled[pane.id] = why;
      const owner = await ownerOf(pane);
      if (owner && !owner.session && !owner.place) unknownEnvironments.push(pane.id);
    }
    const { testEvents, unplaced, lastEventAt } = diagnostics;
    return {
      testEvents,
      untitled,
      unknownEnvironments,
      far: panes.all().flatMap(({ id, agentProcess }) => (agentProcess?.far ? id : [])),
      unplaced,
      lastEventAt,
      servers: servers.map(({ key, address }) => ({ key, address })),
    };
  });

  method('watcher.stop', nothing, () => {
    setImmediate(stop);
    return null;
  });

  return rpc;
}

function lentBy(client: { pid?: number | undefined; env?: Environment | undefined }): Environment | undefined {
  return client.env ?? (client.pid ? processes.environment(client.pid) : undefined);
}
