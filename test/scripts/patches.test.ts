import { build } from 'esbuild';
import { expect, test } from 'vitest';
import { patchLibraries, type Patch } from '../../scripts/patches.ts';
import { createSandbox } from '../helpers/scene.ts';

/** Bundles a program that uses a one-line library, and returns what the library exports. */
async function bundledWith(...patches: Patch[]) {
  const sandbox = createSandbox();
  sandbox.write('node_modules/greeter/index.js', "export default 'hello world';");
  const { outputFiles } = await build({
    stdin: { contents: "export { default } from 'greeter';", resolveDir: sandbox.home },
    bundle: true,
    globalName: 'program',
    write: false,
    logLevel: 'silent',
    plugins: [patchLibraries(patches)],
  });
  return new Function(`${outputFiles[0]!.text}; return program.default;`)();
}

const file = 'greeter/index.js';

test('patches replace parts of a file, or all of it', async () => {
  const parts = [
    { file, find: 'hello', replacement: 'bye' },
    { file, find: 'world', replacement: '$&' },
  ];
  expect(await bundledWith(...parts)).toBe('bye $&');
  expect(await bundledWith({ file, replacement: 'export default 7;' })).toBe(7);
});

test.each([
  ['its text is gone', { file, find: 'howdy', replacement: '' }, /greeter\/index\.js did not apply.*"howdy"/],
  ['its file is gone', { file: 'greeter/old.js', replacement: '' }, /greeter\/old\.js did not apply/],
])('a patch fails the build when %s, also beside one that applies', async (_, patch, message) => {
  await expect(bundledWith({ file, find: 'hello', replacement: 'bye' }, patch)).rejects.toThrow(message);
});
