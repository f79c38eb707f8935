import { existsSync, mkdirSync, readFileSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import which from 'which';
import { packageRoot } from '../../src/package.ts';
import { readText } from '../../src/system/files.ts';
import { shellQuote } from '../../src/text/shell-quote.ts';

export const systemHasProc = existsSync('/proc/self/stat');

/** The switch: on Linux it makes every sandbox take the route that macOS takes. */
export const simulatesMac = systemHasProc && Boolean(process.env.ALERA_TEST_WITHOUT_PROC);

/** Whether the code in a sandbox can read `/proc`. */
export const seesProc = systemHasProc && !simulatesMac;

/** A system root with no `proc`, with a `ps` that behaves like Apple's, and with the real `lsof`. */
export class SystemWithoutProc {
  root: string;

  constructor(root: string) {
    this.root = root;
    mkdirSync(join(root, 'bin'), { recursive: true });
    symlinkSync(join(packageRoot, 'test/fixtures/apple-ps.pl'), this.ps);
    const lsof = `#!/bin/sh\necho "$*" >>${shellQuote(join(root, 'lsof-calls'))}\nexec ${which.sync('lsof')} "$@"\n`;
    writeFileSync(join(root, 'bin/lsof'), lsof, { mode: 0o755 });
    const firstTick = readFileSync('/proc/self/stat', 'utf8').replace(/.*\) /s, '').split(' ')[19];
    writeFileSync(join(root, 'first-tick'), `${firstTick} ${/^btime (\d+)/m.exec(readText('/proc/stat'))?.[1]}`);
  }

  get ps() {
    return join(this.root, 'bin/ps');
  }

  /** How often `ps` and `lsof` have run. */
  calls() {
    return ['ps', 'lsof'].flatMap((tool) => readText(join(this.root, `${tool}-calls`)).match(/\n/g) ?? []).length;
  }

  /** Returns the function that mends it. */
  breakPs(how: 'hangs' | 'fails') {
    const file = join(this.root, `ps-${how}`);
    writeFileSync(file, '');
    return () => rmSync(file);
  }
}
