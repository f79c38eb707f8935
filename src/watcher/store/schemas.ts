import * as v from 'valibot';
import type { Pane, Title } from '../../conversation/types.ts';
import type { PaneInfo, ServerAddress } from '../../multiplexers/types.ts';
import type { Session } from '../tab.ts';

const text = v.string();
const maybeText = v.nullable(text);

export const titleSchema: v.GenericSchema<Title> = v.object({
  text,
  source: v.picklist(['draft', 'generated', 'manual']),
});

const past = { id: text, prompt: maybeText, standing: v.picklist(['eligible', 'unannounced', 'settled']) };

export const rulesSchema: v.GenericSchema<Pane> = v.object({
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
  job: v.nullable(v.object({ id: v.number(), by: v.picklist(['auto', 'user', 'bulk']) })),
  jobsStarted: v.number(),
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
  tty: text,
  pid: v.optional(v.number()),
  cwd: text,
  terminalTitle: text,
});

export const sessionSchema: v.GenericSchema<Session> = v.object({
  pid: v.number(),
  started: text,
  provisional: v.boolean(),
  cwd: text,
  id: v.optional(text),
  transcript: v.optional(text),
  route: v.optional(
    v.object({
      model: v.optional(text),
      via: v.optional(text),
      server: v.optional(v.object({ pid: v.number(), started: text })),
    }),
  ),
});
