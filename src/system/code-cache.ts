import { readdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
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
/** A cache is written again only if that adds this share to it. */
const LEAST_GROWTH = 0.01;

export interface Loaded {
  exports: unknown;
  /**
   * Caches the loaded files with every function that has run so far, as V8 compiles each on its first call. No command
   * does this, as most must leave every file as it is.
   */
  saveCache(): void;
}

/** Loads a file of the build, with the cache of the user's install if there is one. */
export function requireBuilt(name: string): Loaded {
  return requireCached(join(BUILT, name), ownCacheFolder());
}

/** Caches the code of every command, and drops what other builds have left. The watcher caches its own. */
export function fillCodeCache(): void {
  const { codeCache } = managedPaths();
  makePrivateFolder(codeCache);
  const built = readdirSync(BUILT).filter((name) => name.endsWith('.js'));
  for (const name of readdirSync(codeCache)) {
    if (!built.includes(name.replace(/@.*/, ''))) rmSync(join(codeCache, name), { force: true });
  }
  const uncached = built
    .filter((name) => !/^(?:main|daemon|watcher)\.js$/.test(name))
    .map((name) => readCode(join(BUILT, name), codeCache))
    .filter(({ cacheFile, cachedData }) => cacheFile && !cachedData);
  if (uncached.length === 0) return;
  for (const code of uncached) writeCache(code, compile(code));
  requireCached(join(BUILT, 'rehearsal.js'), codeCache).saveCache();
}

/**
 * Loads a CommonJS bundle and the chunks beside it, from V8's compiled form of them where `cacheFolder` has that. Node's
 * own `enableCompileCache` would do this, but Node 20 lacks it.
 */
export function requireCached(entry: string, cacheFolder?: string): Loaded {
  const requireOfNode = createRequire(entry);
  const loaded = new Map<string, { exports: unknown }>();
  // Saving empties this, so that a watcher does not hold each file's source and cache for life.
  const unsaved: [Code, Script][] = [];

  function load(file: string): unknown {
    const known = loaded.get(file);
    if (known) return known.exports;
    const module = { exports: {} };
    const code = readCode(file, cacheFolder);
    const script = compile(code);
    loaded.set(file, module);
    unsaved.push([code, script]);
    script.runInThisContext()(module.exports, requireInChunk, module, file);
    return module.exports;
  }

  function requireInChunk(name: string): unknown {
    return name.startsWith('./') ? load(join(dirname(entry), name)) : requireOfNode(name);
  }

  return { exports: load(entry), saveCache: () => unsaved.splice(0).forEach((file) => writeCache(...file)) };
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

interface Code {
  file: string;
  source: Buffer;
  cacheFile?: string;
  cachedData?: Buffer;
}

function readCode(file: string, cacheFolder: string | undefined): Code {
  const source = readFileSync(file);
  if (cacheFolder === undefined || source.length < SMALLEST_CACHED_BYTES) return { file, source };
  const cacheFile = join(cacheFolder, `${basename(file)}@${process.version}`);
  return { file, source, cacheFile, cachedData: readCache(cacheFile, source) };
}

function compile({ file, source, cachedData }: Code): Script {
  return new Script(wrap(source.toString()), { filename: file, cachedData });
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

function writeCache({ source, cacheFile, cachedData }: Code, script: Script): void {
  if (cacheFile === undefined) return;
  const compiled = script.createCachedData();
  if (cachedData && !script.cachedDataRejected && compiled.length < cachedData.length * (1 + LEAST_GROWTH)) return;
  const checksum = Buffer.alloc(CHECKSUM_BYTES);
  checksum.writeUInt32BE(checksumOf(source, compiled));
  try {
    writeFileSync(cacheFile, Buffer.concat([compiled, checksum]), { mode: 0o600 });
  } catch {
    // Without the cache, a start only takes longer.
  }
}
