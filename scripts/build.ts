import { existsSync, mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { build, transform, type BuildOptions, type Plugin, type TransformOptions } from 'esbuild';
import * as agentCatalog from '../src/agents/catalog.ts';
import { packageRoot } from '../src/package.ts';
import { confPatches, inkPatches, patchLibraries } from './patches.ts';

const outdir = join(packageRoot, 'dist');

/** Node's loader for ES modules adds some 15 ms to every command, so the output is CommonJS. */
const commonJs = {
  platform: 'node',
  target: 'node20',
  format: 'cjs',
  supported: { 'dynamic-import': false },
  define: { 'import.meta.url': '__fileUrl' },
  banner: '"use strict";const __fileUrl = require("node:url").pathToFileURL(__filename).href;',
  // Identifiers are not minified, because error messages show them.
  minifyWhitespace: true,
  minifySyntax: true,
} satisfies TransformOptions;

const bundled = {
  absWorkingDir: packageRoot,
  outdir,
  bundle: true,
  platform: 'node',
  format: 'esm',
  mainFields: ['module', 'main'],
  define: { 'process.env.NODE_ENV': '"production"' },
  minifySyntax: true,
  logLevel: 'warning',
} satisfies BuildOptions;

/** An agent's plugin is the file named after it. The other files in that folder are code that the plugins share. */
const agentPlugins = agentCatalog.catalog
  .map(({ name }) => join(packageRoot, 'shell-hooks', 'plugins', `${name}.ts`))
  .filter((file) => existsSync(file));

/** The catalog is plain data that is read off the adapters. Worked out here, it spares most commands from loading those. */
const inlineCatalog: Plugin = {
  name: 'inline-catalog',
  setup(bundle) {
    bundle.onLoad({ filter: /\/src\/agents\/catalog\.ts$/ }, () => ({
      contents: JSON.stringify(agentCatalog),
      loader: 'json',
    }));
  },
};

/**
 * Split into chunks, so that a command loads only the code that it uses. esbuild can split only ES modules, so each
 * chunk is converted to CommonJS afterwards.
 */
async function buildProgram(options: BuildOptions): Promise<void> {
  const { outputFiles } = await build({
    ...bundled,
    ...options,
    splitting: true,
    write: false,
  });
  for (const { path, text } of outputFiles) writeFileSync(path, (await transform(text, commonJs)).code);
}

/**
 * One file, which `daemon.js` loads with its code cache. V8 keeps the text in memory, at twice the size unless it is all
 * ASCII. esbuild escapes everything but patterns and raw templates, so it lowers the templates and we escape the rest.
 * That shows in a pattern's `source`.
 */
async function buildWatcher(): Promise<void> {
  const { outputFiles } = await build({
    ...bundled,
    entryPoints: ['src/watcher/watcher.ts'],
    plugins: [patchLibraries(confPatches)],
    write: false,
  });
  const supported = { ...commonJs.supported, 'template-literal': false };
  const escape = (character: string): string => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`;
  for (const { path, text } of outputFiles) {
    const { code } = await transform(text, { ...commonJs, supported });
    writeFileSync(path, code.replace(/[\u0080-\uffff]/g, escape));
  }
}

rmSync(outdir, { recursive: true, force: true });
mkdirSync(outdir);
writeFileSync(join(outdir, 'package.json'), '{ "type": "commonjs" }\n');
await Promise.all([
  buildProgram({
    entryPoints: ['src/cli/main.ts'],
    plugins: [inlineCatalog, patchLibraries([...inkPatches, ...confPatches])],
  }),
  buildProgram({ entryPoints: { daemon: 'src/watcher/main.ts' } }),
  buildWatcher(),
  // Plugins are copied to the user's folders and run inside the agents, so they stay readable and import only from Node.
  build({
    absWorkingDir: packageRoot,
    entryPoints: agentPlugins,
    outdir: join(outdir, 'plugins'),
    bundle: true,
    platform: 'node',
    format: 'esm',
    banner: { js: '// alera-titles: names the pane after the conversation. Managed file; edits are overwritten.' },
  }),
]);
