import { expect, test } from 'vitest';
import { CLI } from '../helpers/sandbox.ts';
import { allClis } from './real-cli.ts';
import { createStage } from './stage.ts';

// Amp cannot hold a conversation offline.
const clis = (await allClis()).filter(({ agent }) => agent !== 'amp');

test.each(clis)('$command gets the instructions, and the title only the prompt', async (cli) => {
  const { sandbox, model, tmux, named, waitFor } = await createStage(cli);
  sandbox.configure({
    profiles: { strict: { command: cli.command, instructions: 'Answer like a lighthouse keeper' } },
  });
  const pane = await tmux.newWindow();
  await tmux.type(pane, `node ${CLI} launch strict 'Backfill the orders table'`);
  await named(pane, 'Model title');
  await waitFor(pane, 'the instructions', () => model.heard('lighthouse keeper'));
  expect(model.titleRequests).toHaveLength(1);
  expect(JSON.stringify(model.titleRequests)).toContain('orders table');
  expect(JSON.stringify(model.titleRequests)).not.toContain('lighthouse');
});
