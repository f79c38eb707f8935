import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import type { Sandbox } from '../helpers/sandbox.ts';
import claude from './clis/claude.ts';
import codex from './clis/codex.ts';
import copilot from './clis/copilot.ts';
import gemini from './clis/gemini.ts';
import opencode from './clis/opencode.ts';
import opencode2 from './clis/opencode2.ts';
import pi from './clis/pi.ts';
import qwen from './clis/qwen.ts';
import { Gateway } from './gateway.ts';
import type { Model } from './model.ts';
import type { RealCli } from './real-cli.ts';
import { createStage } from './stage.ts';

const KEY = 'key-of-this-pane';

type Edit = [file: string, before: string | RegExp, after: string];

const OPENCODE: Edit = ['.config/opencode/opencode.json', '"dummy"', '"{env:PANE_KEY}"'];

/** Each CLI, the variable that takes its key, and what its config needs for that. */
const ACCOUNTS: [string, RealCli, string, Edit?][] = [
  ['claude', claude, 'ANTHROPIC_API_KEY', ['.claude.json', '"dummy-key"', `"dummy-key","${KEY}"`]],
  ['codex', codex, 'STAND_IN_KEY'],
  ['gemini', gemini, 'GEMINI_API_KEY'],
  ['copilot', copilot, 'COPILOT_PROVIDER_API_KEY'],
  ['qwen', qwen, 'OPENAI_API_KEY', ['.qwen/settings.json', /"apiKey": ?"dummy-key",/, '']],
  ['opencode', opencode, 'PANE_KEY', OPENCODE],
  ['opencode2', opencode2, 'PANE_KEY', OPENCODE],
  ['pi', pi, 'PANE_KEY', ['.pi/agent/models.json', '"dummy"', '"$PANE_KEY"']],
];

function edit(sandbox: Sandbox, [file, before, after]: Edit) {
  sandbox.write(file, readFileSync(join(sandbox.home, file), 'utf8').replace(before, after));
}

test.for(ACCOUNTS)("%s gets its model's title with the key of its own pane", async ([, cli, variable, change]) => {
  const gateway = await Gateway.start();
  const configure: RealCli['configure'] = (sandbox) => cli.configure(sandbox, { url: gateway.url } as Model);
  const { sandbox, model, launch, ask, named } = await createStage({ ...cli, configure });
  gateway.upstream = model.url;
  if (change) edit(sandbox, change);
  await sandbox.watch({ [variable]: 'key-of-the-watcher' });

  const pane = await launch(cli, { env: { [variable]: KEY } });
  await ask(pane, 'The login page redirects in a loop after sign-in');
  await named(pane, 'Model title');
  expect(gateway.ours.map(({ credential }) => credential)).toEqual([KEY]);
});
