import type { MultiplexerKind } from '../types.ts';
import { locate } from './address.ts';
import { WeztermServer } from './server.ts';

export const wezterm: MultiplexerKind = {
  name: 'wezterm',
  locate,
  open: (address, host) => new WeztermServer(address, host),
};
