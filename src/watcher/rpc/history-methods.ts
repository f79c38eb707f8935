import * as v from 'valibot';
import type { PastColumns, PastEntry } from '../../protocol/types.ts';
import { oneLine } from '../../text/plain.ts';
import type { History } from '../history/history.ts';
import type { Recorder } from '../history/recorder.ts';
import type { RestoredPanes } from '../history/restored-panes.ts';
import type { Resumer } from '../history/resumer.ts';
import { sitsAtPrompt, type Shells } from '../history/shells.ts';
import type { ClientLocator } from '../locate/for-client.ts';
import type { Pane } from '../panes/pane.ts';
import { publicTab } from '../panes/present.ts';
import type { Candidate } from '../servers/registry.ts';
import { whereabouts, type AddMethod } from './method.ts';

export interface HistoryNeeds {
  history: History;
  recorder: Recorder;
  resumer: Resumer;
  restored: RestoredPanes;
  shells: Shells;
  forClient: ClientLocator;
}

/** `catchUpPanes` resolves once every event so far is handled and closed panes are noticed. */
export function addHistoryMethods(method: AddMethod, needs: HistoryNeeds, catchUpPanes: () => Promise<unknown>): void {
  const { history, recorder, resumer, restored, shells, forClient } = needs;
  const id = v.string();
  const count = v.pipe(v.number(), v.integer(), v.minValue(1));

  async function catchUp(): Promise<void> {
    await catchUpPanes();
    await recorder.catchUp();
  }

  const listParams = v.strictObject({
    query: v.optional(v.string()),
    limit: v.optional(count),
  });
  method('history.list', v.nullish(listParams), async (params) => {
    await catchUp();
    return (await history.search(params?.query ?? '')).slice(0, params?.limit);
  });

  method('history.columns', v.nullish(listParams), async (params) => {
    await catchUp();
    const found = await history.search(params?.query ?? '');
    return { columns: columnsOf(found.slice(0, params?.limit)), total: found.length };
  });

  const resumeParams = { id, ...whereabouts, client: v.optional(v.string()), wait: v.optional(v.boolean()) };
  method('history.resume', v.strictObject(resumeParams), async (params) => {
    await catchUp();
    const entry = history.byId(params.id);
    const { pane, wasOpen } = await resumer.open(entry, {
      caller: await forClient.placeOfCaller(params),
      pane: restored.placeOf(entry.id),
    });
    restored.dropOutdated();
    await forClient.jump(pane, params.client);
    if (params.wait && !wasOpen) await resumer.settled(pane);
    return { tab: publicTab(pane), wasOpen };
  });

  const forgetParams = v.union([v.strictObject({ id }), v.strictObject({ all: v.literal(true) })]);
  method('history.forget', forgetParams, async (params) => {
    await catchUp();
    const forgotten = history.forget('id' in params ? params.id : undefined);
    restored.dropOutdated();
    return { forgotten };
  });

  method('history.interrupted', v.strictObject(whereabouts), async (params) => {
    await catchUp();
    const caller = await forClient.placeOfCaller(params);
    if (caller) await restored.look(caller.server);
    return history.interrupted().map((entry) => ({
      ...history.describe(entry),
      workspace: oneLine(entry.seat.workspace),
      inOwnPane: isCallers(restored.placeOf(entry.id), caller),
    }));
  });

  method('history.restore', v.strictObject({ id, ...whereabouts }), async (params) => {
    await catchUp();
    const entry = history.byId(params.id);
    const caller = await forClient.placeOfCaller(params);
    const destination = { caller, workspace: entry.seat?.workspace, pane: restored.placeOf(entry.id) };
    if (destination.pane && isCallers(destination.pane, caller) && !(await sitsAtPrompt(destination.pane.info))) {
      resumer.openAtPrompt(entry, destination.pane);
      return null;
    }
    const { pane, wasOpen } = await resumer.open(entry, destination);
    restored.dropOutdated();
    if (!wasOpen) await resumer.settled(pane);
    return null;
  });

  method(
    'history.shellReady',
    v.strictObject({ ticket: v.string(), pid: count, env: whereabouts.env }),
    async ({ ticket, pid, env }) => {
      await shells.answer(ticket, pid, env);
      return null;
    },
  );
}

function columnsOf(entries: PastEntry[]): PastColumns {
  return {
    id: entries.map(({ id }) => id),
    title: entries.map(({ title }) => title),
    agent: entries.map(({ agent }) => agent),
    project: entries.map(({ project }) => project),
    branch: entries.map(({ branch }) => branch),
    lastActiveAt: entries.map(({ lastActiveAt }) => lastActiveAt),
    tabId: entries.map(({ tabId }) => tabId),
  };
}

function isCallers(pane: Pane | undefined, caller: Candidate | undefined): boolean {
  return pane !== undefined && pane.server === caller?.server && pane.info.id === caller.paneId;
}
