import { execFileSync } from 'node:child_process';
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { FakeAgent } from '../helpers/fake-agent.ts';
import { createScene } from '../helpers/scene.ts';
import { LIMIT, size } from './support.ts';

const PIECES = [
  '#(>ran)',
  '#{pane_id}',
  '#[fg=red]',
  '##',
  '#S',
  '$(>ran)',
  '`>ran`',
  '$HOME',
  ';',
  '\\;',
  "'",
  '"',
  '\\',
  '{',
  '}',
  '%H',
  '~',
  ' ',
  '\u001b[31m',
  '\u202e',
];
const WHOLE = [
  `x'; run-shell '>ran`,
  'x"; run-shell ">ran',
  'x } ; run-shell >ran ; {',
  'Port to C#',
  '-t %0',
  'ends with;',
];

test('titles full of syntax stay text, also when tmux and a theme expand them again', { timeout: LIMIT }, async () => {
  const config = `set -g status-left ''\nset -g status-right '#(echo "#W" >/dev/null)#(echo '"'#W'"' >/dev/null)'\nset -g window-status-current-format '<#{E:window_name}#[default]>'`;
  const { sandbox, tmux, provider, titledAgent } = await createScene({ config, settings: { maxWidth: 200 } });
  await titledAgent('First title', '%0');
  const client = await tmux.attach({ columns: 160 });
  const mixed = fc
    .array(fc.constantFrom(...PIECES), { minLength: 1, maxLength: 6 })
    .map((pieces) => `a${pieces.join('')}z`);
  const titles = [...WHOLE, ...fc.sample(mixed, { seed: Number(process.env.SEED ?? 20270101), numRuns: size(8, 300) })];

  for (const [index, title] of titles.entries()) {
    await tmux.cli('%0', 'reset');
    provider.reply(JSON.stringify({ title: `Fix ${title}` }));
    const generated = index % 2 === 1 ? await tmux.cli('%0', 'regenerate') : undefined;
    const { stdout: applied } = generated?.exitCode === 0 ? generated : await tmux.cli('%0', 'rename', '--', title);

    const stored = await tmux.windowName('%0');
    expect(stored).not.toMatch(/#(?![\d ])|[$`'"\\\p{Cc}\u202e]/u);
    expect(stored.replace(/[^\w ;{}~]/g, '?')).toBe(applied.replace(/[^\w ;{}~]/g, '?'));
    expect(await tmux.format('%0', '#{E:window_name}|#{E:pane_title}|#{E:@alera_title}')).toBe(
      [stored, stored, stored].join('|'),
    );
    await expect.poll(client.screen).toContain(`<${stored}>`);

    await client.keys('C-b', ',');
    await expect.poll(client.screen).toContain('(rename-window)');
    await client.keys('Enter');
    await expect.poll(client.screen).not.toContain('(rename-window)');
    expect(await tmux.windowName('%0')).toBeOneOf([stored, stored.replace(/;$/, '')]);
  }
  expect([sandbox.project, sandbox.home].filter((folder) => existsSync(join(folder, 'ran')))).toEqual([]);
});

test('a marker in every prompt and screen shows only in the provider request, the retained prompt and a preview', async () => {
  const { sandbox, tmux, provider } = await createScene({ settings: { draft: false } });
  const agent = await FakeAgent.launch(tmux, '%0');
  const seen: string[] = [];
  const client = await sandbox.client();
  client.onChanges = (changes) => seen.push(JSON.stringify(changes));
  await client.request('tabs.subscribe');

  provider.hold();
  await agent.start('startup', 'MARKER-native-id');
  await agent.prompt('Fix the MARKER page, using API_TOKEN=SECRETSECRET123');
  await agent.print('Reading the MARKER module with API_TOKEN=SECRETSECRET123');
  await agent.event('PreToolUse', { tool_name: 'Agent', tool_input: { prompt: 'Fix the MARKER page' } });
  await agent.send('{"prompt":"MARKER');
  const { request, args, env } = await provider.call(1);
  const processList = execFileSync('ps', ['-A', '-ww', '-o', 'args='], { encoding: 'utf8' });
  seen.push(args, env, ...processList.split('\n').filter((row) => row.includes(sandbox.root)));
  provider.release();
  await expect.poll(() => tmux.windowName('%0')).toBe('Model title');

  sandbox.configure({ provider: 'command', command: 'tee /dev/stderr; exit 1' });
  for (const command of [['regenerate'], ['list'], ['list', '--json'], ['doctor'], ['doctor', '--json']]) {
    const { stdout, stderr } = await tmux.cli('%0', ...command);
    seen.push(stdout, stderr);
    if (command[0] === 'doctor') expect(stdout).not.toContain('Model title');
  }
  seen.push(
    JSON.stringify(await client.request('watcher.diagnostics')),
    await tmux.run('show', '-g', ';', 'show', '-p', ';', 'show', '-w'),
  );
  const files = readdirSync(sandbox.state.folder, { recursive: true, withFileTypes: true }).filter((entry) =>
    entry.isFile(),
  );
  const contents = (inPanes: boolean) =>
    files
      .filter((file) => (file.parentPath === sandbox.state.panes) === inPanes)
      .map((file) => readFileSync(join(file.parentPath, file.name), 'utf8'));
  // The history needs the agent's id for the conversation, and nothing else of it.
  const elsewhere = contents(false).map((text) => text.replaceAll('"nativeId":"MARKER-native-id"', ''));
  expect([...seen, ...elsewhere].filter((text) => text.includes('MARKER'))).toEqual([]);
  expect(sandbox.log()).not.toContain('Model title');

  const [tab] = await sandbox.tabs();
  const { text: preview } = await client.request('tabs.preview', { tabId: tab!.tabId });
  for (const allowed of [request, preview, ...contents(true)]) {
    expect(allowed).toContain('MARKER');
    expect(allowed).not.toContain('SECRETSECRET');
  }
});
