import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { build, type BuildOptions } from 'esbuild';
import { packageRoot } from '../src/paths.ts';
import { leanInk } from './lean-ink.ts';

const outdir = join(packageRoot, 'dist');

const shared: BuildOptions = {
  absWorkingDir: packageRoot,
  outdir,
  bundle: true,
  platform: 'node',
  target: 'node20',
  format: 'esm',
  mainFields: ['module', 'main'],
  // Names stay, as error messages use them.
  minifyWhitespace: true,
  minifySyntax: true,
  define: { 'process.env.NODE_ENV': '"production"', __filename: 'import.meta.filename' },
  // Bundled CommonJS libraries require Node's own modules.
  banner: { js: "const require = process.getBuiltinModule('module').createRequire(import.meta.url);" },
  logLevel: 'warning',
};

rmSync(outdir, { recursive: true, force: true });
await Promise.all([
  build({ ...shared, entryPoints: ['src/cli/main.ts'], splitting: true, plugins: [leanInk] }),
  // One file, so that an upgrade takes nothing away from a running watcher.
  build({ ...shared, entryPoints: ['src/watcher/daemon.ts'] }),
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
