import { fileURLToPath } from 'node:url';
import manifest from '../package.json' with { type: 'json' };

export const version: string = manifest.version;

/** Holds `bin`, `dist` and `shell-hooks`. This file and the built chunks are both one level down. */
export const packageRoot: string = fileURLToPath(new URL('..', import.meta.url));
