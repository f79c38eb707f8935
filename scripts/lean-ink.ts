import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Plugin } from 'esbuild';
import { packageRoot } from '../src/package.ts';

/** Ink's own imports that the TUI has its own form of. */
const REPLACEMENTS: Record<string, string> = {
  'string-width': 'src/ui/width.ts',
  'yoga-layout': 'src/ui/terminal/yoga.ts',
  './output.js': 'src/ui/terminal/ink-output.ts',
};

/** Bundles Ink with those replacements, and without its developer tools. */
export const leanInk: Plugin = {
  name: 'lean-ink',
  setup(build) {
    build.onLoad({ filter: /ink\/build\/reconciler\.js$/ }, ({ path }) => ({
      contents: readFileSync(path, 'utf8').replaceAll('isDev()', 'false'),
    }));
    // Yoga reads its inline WebAssembly through `fetch` if there is one, which makes Node load an HTTP client.
    build.onLoad({ filter: /yoga-wasm-base64-esm\.js$/ }, ({ path }) => ({
      contents: `const fetch = undefined;${readFileSync(path, 'utf8')}`,
    }));
    build.onResolve({ filter: /^(string-width|yoga-layout|\.\/output\.js)$/ }, ({ importer, path }) => {
      const ours = /\/node_modules\/(ink\/build|widest-line|cli-truncate)\//.test(importer) && REPLACEMENTS[path];
      return ours ? { path: join(packageRoot, ours) } : undefined;
    });
  },
};
