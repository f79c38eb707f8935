import { mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { setFlagsFromString } from 'node:v8';
import { Script } from 'node:vm';
import { build, transform, type BuildOptions, type Plugin, type TransformOptions } from 'esbuild';
import { catalog } from '../src/agents/catalog.ts';
import { asFunction, codeCacheFolder } from '../src/cli/code-cache.ts';
import { packageRoot } from '../src/package.ts';
import { leanConf } from './lean-conf.ts';
import { leanInk } from './lean-ink.ts';

const outdir = join(packageRoot, 'dist');

/** Larger chunks (Ink, the watcher) run only a small part of their code at start. */
const LARGEST_CACHED_CHUNK = 190_000;

/** Node's loader for ES modules adds some 15 ms to every command, so the output is CommonJS. */
const commonJs = {
  platform: 'node',
  target: 'node20',
  format: 'cjs',
  supported: { 'dynamic-import': false },
  define: { 'import.meta.url': '__fileUrl' },
  banner: '"use strict";const __fileUrl = require("node:url").pathToFileURL(__filename).href;',
  // Names stay, as error messages use them.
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

const inlineCatalog: Plugin = {
  name: 'inline-catalog',
  setup: ({ onLoad }) =>
    onLoad({ filter: /src\/agents\/catalog\.ts$/ }, () => ({
      contents: `export const catalog = ${JSON.stringify(catalog)}`,
    })),
};

/** esbuild can split only ES modules into chunks, so each is converted afterwards. */
async function buildProgram(options: BuildOptions): Promise<string[]> {
  const { outputFiles } = await build({ ...bundled, ...options, write: false });
  for (const { path, text } of outputFiles) writeFileSync(path, (await transform(text, commonJs)).code);
  return outputFiles.map(({ path }) => path);
}

function cacheCode(chunk: string): void {
  const source = readFileSync(chunk, 'utf8');
  if (source.length > LARGEST_CACHED_CHUNK) return;
  // Compiles every function, not just the top level. The flag is put back first, as V8 records it with the data.
  setFlagsFromString('--no-lazy');
  const script = new Script(asFunction(source));
  setFlagsFromString('--lazy');
  writeFileSync(join(codeCacheFolder(outdir), basename(chunk)), script.createCachedData());
}

rmSync(outdir, { recursive: true, force: true });
mkdirSync(codeCacheFolder(outdir), { recursive: true });
writeFileSync(join(outdir, 'package.json'), '{ "type": "commonjs" }\n');
const [chunks] = await Promise.all([
  buildProgram({ entryPoints: ['src/cli/main.ts'], splitting: true, plugins: [leanInk, leanConf, inlineCatalog] }),
  buildProgram({ entryPoints: ['src/cli/start.ts'] }),
  // One file, so that an upgrade takes nothing away from a running watcher.
  buildProgram({ entryPoints: { daemon: 'src/watcher/main.ts' } }),
  // These land in the user's own folders and run inside the agents, so they stay readable and import only from Node.
  build({
    absWorkingDir: packageRoot,
    entryPoints: ['opencode', 'pi', 'amp'].map((agent) => `shell-hooks/plugins/${agent}.ts`),
    outdir: join(outdir, 'plugins'),
    bundle: true,
    platform: 'node',
    format: 'esm',
    banner: { js: '// alera-titles: names the pane after the conversation. Managed file; edits are overwritten.' },
  }),
]);
chunks.forEach(cacheCode);
