import { draftTitle } from '../title/draft/index.ts';
import { retainPrompt } from '../title/prompt/retain.ts';
import { saysSomething } from '../title/prompt/says-something.ts';
import { cleanReply } from '../title/reply/clean.ts';
import { formatName } from '../title/window-name.ts';

/** Runs the title code once, as V8 compiles each pattern on its first use. That would otherwise delay the first title. */
export async function warmUp(): Promise<void> {
  const prompt = retainPrompt('Could you find out why the test in src/a.ts fails? Please fix it.');
  const title = (saysSomething(prompt) && cleanReply(draftTitle(prompt) ?? '')) || '';
  formatName('{title}', { title, project: '', agent: '', branch: '', state: '' }, 16);
  // These are left out of the start. A foreground watcher cannot wait for their first use, as an upgrade may delete them.
  await Promise.all([import('../generation/providers.ts'), import('execa')]);
}
