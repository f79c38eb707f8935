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

interface LoadOptions {
  /** Writes a cache that is missing or does not fit. No command does, as most must leave every file as it is. */
  renewsCache?: boolean;
}

/** Loads a file of the build, with the cache of the user's install if there is one. */
export function requireBuilt(name: string, options?: LoadOptions): unknown {
  return requireCached(join(BUILT, name), ownCacheFolder(), options);
}

/** Caches the code of every command, and drops what other builds have left. The watcher caches its own. */
export function fillCodeCache(): void {
  const { codeCache } = managedPaths();
  makePrivateFolder(codeCache);
  const built = readdirSync(BUILT).filter((name) => name.endsWith('.js'));
  for (const name of readdirSync(codeCache)) {
    if (!built.includes(name.replace(/@.*/, ''))) rmSync(join(codeCache, name), { force: true });
  }
  for (const name of built.filter((each) => !/^(?:main|daemon|watcher)\.js$/.test(each))) {
    const code = readCode(join(BUILT, name), codeCache);
    if (code.cacheFile && !code.cachedData) writeCache(code, compile(code));
  }
}

/**
 * Loads a CommonJS bundle and the chunks beside it, from V8's compiled form of them where `cacheFolder` has that. Node's
 * own `enableCompileCache` would do this, but Node 20 lacks it.
 */
export function requireCached(entry: string, cacheFolder?: string, { renewsCache }: LoadOptions = {}): unknown {
  const requireOfNode = createRequire(entry);
  const loaded = new Map<string, { exports: unknown }>();

  function load(file: string): unknown {
    const known = loaded.get(file);
    if (known) return known.exports;
    const module = { exports: {} };
    loaded.set(file, module);
    const code = readCode(file, cacheFolder);
    const script = compile(code);
    script.runInThisContext()(module.exports, requireInChunk, module, file);
    if (renewsCache && (!code.cachedData || script.cachedDataRejected)) writeCache(code, script);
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

function writeCache({ source, cacheFile }: Code, script: Script): void {
  if (cacheFile === undefined) return;
  const compiled = script.createCachedData();
  const checksum = Buffer.alloc(CHECKSUM_BYTES);
  checksum.writeUInt32BE(checksumOf(source, compiled));
  try {
    writeFileSync(cacheFile, Buffer.concat([compiled, checksum]), { mode: 0o600 });
  } catch {
    // Without the cache, a start only takes longer.
  }
}
