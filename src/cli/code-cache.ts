import { statSync } from 'node:fs';
import { join } from 'node:path';

/** V8's compiled code suits only the Node binary that made it. Under any other, the folder is simply missing. */
export function codeCacheFolder(dist: string): string {
  return join(dist, `cache-${process.version}-${process.arch}-${statSync(process.execPath).size}`);
}

export function asFunction(chunk: string): string {
  return `(function (require, module, __filename) {${chunk}\n})`;
}
