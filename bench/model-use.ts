import { existsSync, readFileSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { execa } from 'execa';
import { Sandbox } from '../test/helpers/sandbox.ts';
import claude from '../test/real-agents/clis/claude.ts';
import { Model } from '../test/real-agents/model.ts';
import { folderOf, isOffline } from '../test/real-agents/real-cli.ts';
import type { Row } from './measure.ts';
import type { Rig } from './rig.ts';

export async function* modelCalls(rig: Rig): AsyncGenerator<Row> {
  const calls = () => rig.settle().then(() => readFileSync(join(rig.sandbox.home, 'calls'), { flag: 'a+' }).length);
  const before = await calls();
  const session = await rig.begin(rig.busy);
  const prompt = (n: number) =>
    rig.hook(rig.busy, { ...session, hook_event_name: 'UserPromptSubmit', prompt: `Fix bug ${n}` });
  for (let n = 0; n < 10; n++) await prompt(n).then(() => rig.settle());
  const afterPrompts = await calls();
  yield { what: 'Model calls for ten prompts', unit: '', ours: afterPrompts - before, limit: 1 };

  await rig.begin(rig.busy);
  await rig.hook(rig.busy, { ...session, hook_event_name: 'SessionStart', source: 'resume' });
  await prompt(11);
  yield { what: 'Model calls for a resume', unit: '', ours: (await calls()) - afterPrompts, limit: 0 };
}

export async function* requestSize(): AsyncGenerator<Row> {
  const program = join(folderOf(claude), 'node_modules', claude.program);
  if (!existsSync(program) || !isOffline())
    return console.error('Skipped the request size: it needs Claude Code and a network namespace.');
  const sandbox = new Sandbox();
  try {
    const model = await Model.start(sandbox);
    symlinkSync(program, join(sandbox.bin, 'claude'));
    Object.assign(sandbox.env, claude.configure(sandbox, model));
    const input = 'Could you find out why the checkout total is off by one cent for orders that mix two currencies?';
    const lastSize = () => Number(model.mock.getLastRequest()!.headers['content-length']) / 1000;
    await execa(program, ['-p'], { env: sandbox.env, extendEnv: false, cwd: sandbox.project, input });
    const floor = lastSize();
    await sandbox.cli(['title', '--provider', 'claude'], { input });
    yield {
      what: 'Request through Claude Code (beside plain `claude -p`)',
      unit: 'kB',
      ours: lastSize(),
      floor,
      limit: 4,
    };
  } finally {
    await sandbox.dispose();
  }
}
