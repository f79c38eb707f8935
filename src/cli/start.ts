// Loads the built chunks with the code that the build compiled for them, which takes a fifth off a short command.
// Node 22 has a cache of its own, but Node 20 does not.
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { Script } from 'node:vm';
import { asFunction, codeCacheFolder } from './code-cache.ts';

const caches = codeCacheFolder(__dirname);
const chunks = new Map<string, { exports: unknown }>();

function load(id: string): unknown {
  if (!id.startsWith('./')) return require(id);
  const loaded = chunks.get(id);
  if (loaded) return loaded.exports;

  const chunk = { exports: {} };
  chunks.set(id, chunk);
  const [filename, cache] = [join(__dirname, id), join(caches, id)];
  const cachedData = existsSync(cache) ? readFileSync(cache) : undefined;
  new Script(asFunction(readFileSync(filename, 'utf8')), { filename, cachedData }).runInThisContext()(
    load,
    chunk,
    filename,
  );
  return chunk.exports;
}

load('./main.js');
