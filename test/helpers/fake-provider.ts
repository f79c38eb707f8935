import { readFileSync, rmSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { packageRoot } from '../../src/package.ts';
import type { Sandbox } from './sandbox.ts';
import { until } from './wait.ts';

/** A provider program on the sandbox's PATH. Under the name `claude`, it is what `auto` asks. */
export class FakeProvider {
  sandbox: Sandbox;
  program: string;

  constructor(sandbox: Sandbox, name = 'claude') {
    this.sandbox = sandbox;
    this.program = join(sandbox.bin, name);
    symlinkSync(join(packageRoot, 'test/fixtures/fake-provider.sh'), this.program);
    sandbox.write('provider/calls', '');
    this.reply('Model title');
  }

  reply(text: string) {
    this.sandbox.write('provider/reply', text);
  }

  /** Calls are recorded, but do not answer until `release`. */
  hold() {
    this.sandbox.write('provider/hold', '');
  }

  release() {
    rmSync(join(this.sandbox.home, 'provider/hold'), { force: true });
  }

  calls() {
    const folders = readFileSync(join(this.sandbox.home, 'provider/calls'), 'utf8').split('\n').filter(Boolean);
    return folders.map((folder) => {
      const read = (name: string) => readFileSync(join(folder, name), 'utf8');
      return { request: read('request'), args: read('args'), env: read('env'), pid: Number(read('pid')) };
    });
  }

  /** Waits for the call with this number, counted from 1. */
  call(number: number) {
    return until(`provider call ${number}`, () => this.calls()[number - 1]);
  }
}
