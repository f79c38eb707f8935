import { existsSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { createRequire, wrap } from 'node:module';
import { basename, dirname, join } from 'node:path';
import { Script } from 'node:vm';
import { crc32 } from 'node:zlib';
import { packageRoot } from '../package.ts';
import { makePrivateFolder, managedPaths } from './paths.ts';

const BUILT = join(packageRoot, 'dist');
/** A smaller file is compiled faster than its cache is read. */
const SMALLEST_CACHED_BYTES = 8192;
const CHECKSUM_BYTES = 4;

/** Loads a file of the build, with the cache of the user's install if there is one. */
export function requireBuilt(name: string): unknown {
  return requireCached(join(BUILT, name), ownCacheFolder());
}

/** Makes the cache's folder, and drops what other builds have left in it. */
export function prepareCodeCache(): void {
  const { codeCache } = managedPaths();
  makePrivateFolder(codeCache);
  for (const name of readdirSync(codeCache)) {
    if (!existsSync(join(BUILT, name.replace(/@.*/, '')))) rmSync(join(codeCache, name), { force: true });
  }
}

/**
 * Loads a CommonJS bundle and the chunks beside it, and keeps V8's compiled form of them in `cacheFolder` for the next
 * time. Node's own `enableCompileCache` would do this, but Node 20 lacks it.
 */
export function requireCached(entry: string, cacheFolder: string | undefined): unknown {
  const requireOfNode = createRequire(entry);
  const loaded = new Map<string, { exports: unknown }>();

  function load(file: string): unknown {
    const known = loaded.get(file);
    if (known) return known.exports;
    const module = { exports: {} };
    loaded.set(file, module);
    const source = readFileSync(file);
    const isCached = cacheFolder !== undefined && source.length >= SMALLEST_CACHED_BYTES;
    const cacheFile = isCached ? join(cacheFolder, `${basename(file)}@${process.version}`) : undefined;
    const cachedData = cacheFile ? readCache(cacheFile, source) : undefined;
    const script = new Script(wrap(source.toString()), { filename: file, cachedData });
    script.runInThisContext()(module.exports, requireInChunk, module, file);
    if (cacheFile && (!cachedData || script.cachedDataRejected)) writeCache(cacheFile, source, script);
    return module.exports;
  }

  function requireInChunk(name: string): unknown {
    return name.startsWith('./') ? load(join(dirname(entry), name)) : requireOfNode(name);
  }

  return load(entry);
}

/** Under `sudo`, root must neither run a user's cache nor leave its own files in it. */
function ownCacheFolder(): string | undefined {
  try {
    const { codeCache } = managedPaths();
    return statSync(codeCache).uid === process.geteuid?.() ? codeCache : undefined;
  } catch {
    return undefined;
  }
}

/** V8 notices another version of Node, but would run a cache that is damaged or was made from other code. */
function checksumOf(source: Buffer, compiled: Buffer): number {
  return crc32(compiled, crc32(source));
}

function readCache(file: string, source: Buffer): Buffer | undefined {
  try {
    const stored = readFileSync(file);
    const compiled = stored.subarray(0, -CHECKSUM_BYTES);
    return stored.readUInt32BE(compiled.length) === checksumOf(source, compiled) ? compiled : undefined;
  } catch {
    return undefined;
  }
}

function writeCache(file: string, source: Buffer, script: Script): void {
  const compiled = script.createCachedData();
  const checksum = Buffer.alloc(CHECKSUM_BYTES);
  checksum.writeUInt32BE(checksumOf(source, compiled));
  try {
    writeFileSync(file, Buffer.concat([compiled, checksum]), { mode: 0o600 });
  } catch {
    // Without the cache, a start only takes longer.
  }
}
