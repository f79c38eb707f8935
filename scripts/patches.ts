import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Plugin } from 'esbuild';
import { packageRoot } from '../src/package.ts';

/** A change to one file of a library. It is made in the bundle only, never in `node_modules`. */
export interface Patch {
  /** The file's path below `node_modules`. */
  file: string;
  /** The text to replace, which the file must contain. Without it, the whole file is replaced. */
  find?: string;
  replacement: string;
}

export const inkPatches: readonly Patch[] = [
  // Ink loads its developer tools with a top-level await, which CommonJS does not have.
  { file: 'ink/build/reconciler.js', find: 'isDev()', replacement: 'false' },
  // Before each frame that fills the screen, Ink clears the terminal, which flickers and wipes the user's scrollback.
  { file: 'ink/build/ink.js', find: 'this.lastOutputHeight >= this.options.stdout.rows', replacement: 'false' },
  // Yoga, Ink's layout engine, starts with a top-level await too. Our module is prepared before Ink loads instead.
  { file: 'yoga-layout/dist/src/index.js', replacement: exportAsDefault('default', 'src/ui/terminal/yoga.ts') },
  // Yoga reads its inline WebAssembly with `fetch` if there is one, and that makes Node load a whole HTTP client.
  {
    file: 'yoga-layout/dist/binaries/yoga-wasm-base64-esm.js',
    find: 'var loadYoga',
    replacement: 'const fetch = undefined; var loadYoga',
  },
  // Ink must measure text as our own layout code does. string-width's emoji tables also take some 50 ms to load.
  { file: 'string-width/index.js', replacement: exportAsDefault('styledWidth', 'src/text/width.ts') },
];

export const confPatches: readonly Patch[] = [
  // conf needs Ajv only for its `schema` option. We check settings with valibot, and Ajv would slow every command.
  { file: 'conf/dist/source/index.js', find: "import { Ajv2020 as Ajv } from 'ajv/dist/2020.js';", replacement: '' },
  { file: 'conf/dist/source/index.js', find: "import ajvFormatsModule from 'ajv-formats';", replacement: '' },
  // Nor should each command load what conf needs only to encrypt or to migrate.
  ...loadedOnUse('conf/dist/source/index.js', 'crypto', 'node:crypto'),
  ...loadedOnUse('conf/dist/source/index.js', 'semver', 'semver'),
  // Merely loading conf's file writer installs handlers that send each signal to the process a second time. That
  // would kill the watcher, or `title`, while it is still stopping its providers.
  {
    file: 'atomically/dist/utils/temp.js',
    find: "import whenExit from 'when-exit';",
    replacement: 'const whenExit = () => {};',
  },
];

/** Applies the patches, and fails the build for each one that did not apply, as may happen after a library upgrade. */
export function patchLibraries(patches: readonly Patch[]): Plugin {
  return {
    name: 'patch-libraries',
    setup(build) {
      const unapplied = new Set(patches);
      build.onLoad({ filter: /\/node_modules\// }, ({ path }) => {
        const wanted = patches.filter(({ file }) => path.endsWith(`/node_modules/${file}`));
        if (wanted.length === 0) return undefined;
        let contents = readFileSync(path, 'utf8');
        for (const patch of wanted) {
          const { find = contents, replacement } = patch;
          if (contents.includes(find)) unapplied.delete(patch);
          contents = contents.replaceAll(find, () => replacement);
        }
        return { contents };
      });
      build.onEnd(() => ({ errors: [...unapplied].map((patch) => ({ text: explainFailure(patch) })) }));
    },
  };
}

function explainFailure({ file, find }: Patch): string {
  const cause = `the file is not in the bundle${find === undefined ? '' : `, or no longer contains "${find}"`}`;
  return `The patch to ${file} did not apply: ${cause}. Update scripts/patches.ts.`;
}

/** Turns `import NAME from 'MODULE'` into a `require` at each use. */
function loadedOnUse(file: string, name: string, module: string): Patch[] {
  return [
    { file, find: `import ${name} from '${module}';`, replacement: '' },
    { file, find: `${name}.`, replacement: `require('${module}').` },
  ];
}

function exportAsDefault(name: string, sourceFile: string): string {
  return `export { ${name} as default } from ${JSON.stringify(join(packageRoot, sourceFile))};`;
}
