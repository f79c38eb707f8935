import type { Socket } from 'node:net';
import * as v from 'valibot';
import type { Methods } from '../../protocol/types.ts';

export const pid = v.optional(v.pipe(v.number(), v.integer(), v.minValue(1)));
export const whereabouts = { env: v.record(v.string(), v.string()), pid };
export const nothing = v.nullish(v.strictObject({}));

export type Reply<Name extends keyof Methods> = ReturnType<Methods[Name]>;

/** Adds one method of the protocol, with the schema of its parameters. */
export type AddMethod = <Name extends keyof Methods, Params>(
  name: Name,
  schema: v.GenericSchema<unknown, Params>,
  answer: (params: Params, client: Socket) => Reply<Name> | Promise<Reply<Name>>,
) => void;
