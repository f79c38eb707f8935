import { createHash } from 'node:crypto';
import { existsSync, mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { build, transform, type BuildOptions, type Plugin, type TransformOptions } from 'esbuild';
import { catalog } from '../src/agents/catalog.ts';
import { packageRoot } from '../src/package.ts';
import { asAscii } from './ascii.ts';
import { confPatches, inkPatches, patchLibraries } from './patches.ts';

const outdir = join(packageRoot, 'dist');

/** Node's loader for ES modules adds some 15 ms to every command, so the output is CommonJS. */
const commonJs = {
  platform: 'node',
  target: 'node20',
  format: 'cjs',
  // `asAscii` needs the templates lowered.
  supported: { 'dynamic-import': false, 'template-literal': false },
  define: { 'import.meta.url': '__fileUrl' },
  // Identifiers are not minified, because error messages show them.
  minifyWhitespace: true,
  minifySyntax: true,
} satisfies TransformOptions;

const FILE_URL = 'const __fileUrl = require("node:url").pathToFileURL(__filename).href;';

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
const agentPlugins = catalog
  .map(({ name }) => join(packageRoot, 'shell-hooks', 'plugins', `${name}.ts`))
  .filter((file) => existsSync(file));

/** These modules export plain data. Worked out here, it spares a program from loading what it is read off. */
const inlineData: Plugin = {
  name: 'inline-data',
  setup(bundle) {
    bundle.onLoad({ filter: /\/src\/(agents\/catalog|text\/stop-words)\.ts$/ }, async ({ path }) => ({
      contents: JSON.stringify(await import(pathToFileURL(path).href)),
      loader: 'json',
    }));
  },
};

/** Returns the code that it wrote. esbuild can split only ES modules, so each file becomes CommonJS afterwards. */
async function buildProgram(options: BuildOptions, footer: string = ''): Promise<string> {
  const { outputFiles } = await build({ ...bundled, ...options, write: false });
  let written = '';
  for (const { path, text } of outputFiles) {
    const body = asAscii((await transform(text, commonJs)).code);
    const code = `"use strict";${body.includes('__fileUrl') ? FILE_URL : ''}\n${body}`;
    writeFileSync(path, code + footer);
    written += code;
  }
  return written;
}

/** The two entry points only load the code, through the code cache. */
async function buildPrograms(): Promise<void> {
  const code = await Promise.all([
    // In chunks, so that a command loads only the code that it uses.
    buildProgram({
      entryPoints: { cli: 'src/cli/run.ts', starter: 'src/cli/starter.ts', rehearsal: 'src/cli/rehearsal.ts' },
      splitting: true,
      plugins: [inlineData, patchLibraries([...inkPatches, ...confPatches])],
    }),
    // Bundled as an ES module, the watcher would load at its start all that its lazy parts import from Node.
    buildProgram({
      entryPoints: ['src/watcher/watcher.ts'],
      format: 'cjs',
      define: { ...bundled.define, ...commonJs.define },
      plugins: [inlineData, patchLibraries(confPatches)],
    }),
  ]);
  const hash = createHash('sha256').update(code.join('')).digest('hex');
  await buildProgram({ entryPoints: { main: 'src/cli/main.ts', daemon: 'src/watcher/main.ts' } }, `// ${hash}\n`);
}

rmSync(outdir, { recursive: true, force: true });
mkdirSync(outdir);
writeFileSync(join(outdir, 'package.json'), '{ "type": "commonjs" }\n');
await Promise.all([
  buildPrograms(),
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
