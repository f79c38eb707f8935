import { join } from 'node:path';
import type { Plugin } from 'esbuild';
import { packageRoot } from '../src/paths.ts';

/** Bundles Ink without its developer tools, and with our quicker way to measure text. */
export const leanInk: Plugin = {
  name: 'lean-ink',
  setup(build) {
    build.onLoad({ filter: /ink\/build\/devtools\.js$/ }, () => ({ contents: '' }));
    build.onResolve({ filter: /^string-width$/ }, ({ importer }) =>
      importer.includes('/node_modules/') && !importer.startsWith(join(packageRoot, 'src'))
        ? { path: join(packageRoot, 'src/ui/width.ts') }
        : undefined,
    );
  },
};
