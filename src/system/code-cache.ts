import { createHash } from 'node:crypto';
import { readFileSync, writeFileSync } from 'node:fs';
import { createRequire, wrap } from 'node:module';
import { Script } from 'node:vm';

const CHECKSUM_BYTES = 32;

/**
 * Loads a CommonJS bundle, and keeps V8's compiled form of it in `cacheFile` for the next time. Node's own
 * `enableCompileCache` would do this, but Node 20 lacks it.
 */
export function requireCached(bundle: string, cacheFile: string): unknown {
  const source = readFileSync(bundle);
  const cachedData = readCache(cacheFile, source);
  const script = new Script(wrap(source.toString()), { filename: bundle, cachedData });
  const module = { exports: {} };
  script.runInThisContext()(module.exports, createRequire(bundle), module, bundle);
  if (!cachedData || script.cachedDataRejected) writeCache(cacheFile, source, script.createCachedData());
  return module.exports;
}

/** V8 notices another version of Node, but would run a cache that is damaged or was made from other code. */
function checksumOf(source: Buffer, compiled: Buffer): Buffer {
  return createHash('sha256').update(source).update(compiled).digest();
}

function readCache(file: string, source: Buffer): Buffer | undefined {
  try {
    const stored = readFileSync(file);
    const compiled = stored.subarray(CHECKSUM_BYTES);
    return checksumOf(source, compiled).equals(stored.subarray(0, CHECKSUM_BYTES)) ? compiled : undefined;
  } catch {
    return undefined;
  }
}

function writeCache(file: string, source: Buffer, compiled: Buffer): void {
  try {
    writeFileSync(file, Buffer.concat([checksumOf(source, compiled), compiled]), { mode: 0o600 });
  } catch {
    // Without the cache, a start only takes longer.
  }
}
