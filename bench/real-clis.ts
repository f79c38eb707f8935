import { existsSync } from 'node:fs';
import { Sandbox } from '../test/helpers/sandbox.ts';
import { openStage } from '../test/real-agents/open-stage.ts';
import { allClis, folderOf, isOffline, type RealCli } from '../test/real-agents/real-cli.ts';
import { median, type Row } from './measure.ts';

const RUNS = 3;
const TITLE = 'Model title';

/** The stand-in model answers at once, so this is mostly the time that each CLI takes to start as a provider. */
export async function* realClis(): AsyncGenerator<Row> {
  for (const cli of await allClis()) {
    // Amp works only with its own service, and makes no title call.
    if (cli.agent === 'amp') continue;
    if (existsSync(folderOf(cli)) && isOffline()) yield* firstPrompts(cli);
    else
      console.error(
        `Skipped ${cli.command}: it needs a network namespace, and the download of \`npm run test:agents\`.`,
      );
  }
}

async function* firstPrompts(cli: RealCli): AsyncGenerator<Row> {
  const sandbox = new Sandbox();
  try {
    const { model, tmux, launch, submit, waitFor, named } = await openStage(sandbox, [cli]);
    model.title = TITLE;
    await sandbox.watch(tmux.env());
    const [drafts, titles]: [number[], number[]] = [[], []];
    for (let run = 0; run < RUNS; run++) {
      const pane = await launch(cli);
      await submit(pane, `Find out why the checkout total of order ${run} is off by one cent`);
      const entered = performance.now();
      await waitFor(pane, 'a name', () => tmux.title(pane));
      drafts.push(performance.now() - entered);
      await named(pane, TITLE);
      titles.push(performance.now() - entered);
      await tmux.run('kill-pane', '-t', pane);
    }
    yield { what: `Enter to draft: real ${cli.command}`, unit: 'ms', ours: median(drafts) };
    yield { what: `Enter to the model's title: real ${cli.command}`, unit: 'ms', ours: median(titles) };
  } finally {
    await sandbox.dispose();
  }
}
