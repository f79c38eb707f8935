import { renameSync } from 'node:fs';
import { basename } from 'node:path';
import * as v from 'valibot';
import type { AgentProcess, Naming, Title } from '../../conversation/types.ts';
import type { PaneInfo, ServerAddress } from '../../multiplexers/types.ts';
import { Log } from '../log.ts';

const text = v.string();
const maybeText = v.nullable(text);

export const titleSchema: v.GenericSchema<Title> = v.object({
  text,
  source: v.picklist(['draft', 'generated', 'manual']),
});

const past = { id: text, prompt: maybeText, standing: v.picklist(['eligible', 'unannounced', 'settled']) };

export const namingSchema: v.GenericSchema<Naming> = v.object({
  current: v.nullable(
    v.object({
      ...past,
      agent: text,
      anonymous: v.boolean(),
      learnsFrom: v.picklist(['prompt', 'screen', 'either']),
      attempted: v.boolean(),
      name: maybeText,
      seenName: maybeText,
    }),
  ),
  left: v.array(v.object(past)),
  switchedAt: v.number(),
  missedEvents: v.boolean(),
  title: v.nullable(titleSchema),
  manual: maybeText,
  agentName: maybeText,
  job: v.nullable(v.object({ id: v.number(), by: v.picklist(['auto', 'user', 'bulk', 'topic']) })),
  jobsStarted: v.number(),
  followedAt: v.optional(v.number()),
  error: maybeText,
  revision: v.number(),
});

export const addressSchema: v.GenericSchema<ServerAddress> = v.object({
  kind: text,
  socket: text,
  instance: text,
  pid: v.optional(v.number()),
  program: v.optional(text),
});

export const paneSchema: v.GenericSchema<PaneInfo> = v.object({
  id: text,
  windowId: text,
  workspace: text,
  position: v.optional(text),
  tty: text,
  pid: v.optional(v.number()),
  cwd: text,
  terminalTitle: text,
});

export const agentProcessSchema: v.GenericSchema<AgentProcess> = v.object({
  pid: v.number(),
  started: text,
  provisional: v.boolean(),
  cwd: text,
  startedIn: v.optional(text),
  id: v.optional(text),
  transcript: v.optional(text),
  far: v.optional(v.object({ project: v.optional(text) })),
  route: v.optional(
    v.object({
      model: v.optional(text),
      via: v.optional(text),
      server: v.optional(v.object({ pid: v.number(), started: text })),
    }),
  ),
});

/** Keeps a file that cannot be read whole, under a name that is never opened again. */
export function setAside(file: string, log: Log): void {
  const aside = `${file}.corrupt-${Date.now()}`;
  renameSync(file, aside);
  log.write(`${basename(file)} is damaged or from a newer version; it was set aside as ${aside}`);
}
