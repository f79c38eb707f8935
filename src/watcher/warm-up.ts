import { draftTitle } from '../title/draft/index.ts';
import { retainPrompt } from '../title/prompt/retain.ts';
import { saysSomething } from '../title/prompt/says-something.ts';
import { cleanReply } from '../title/reply/clean.ts';
import { formatName } from '../title/window-name.ts';

/** Loads the providers, and runs the title code once, as V8 compiles each pattern on first use. Both would delay a title. */
export async function warmUp(): Promise<void> {
  const prompt = retainPrompt('Could you find out why the test in src/a.ts fails? Please fix it.');
  const title = (saysSomething(prompt) && cleanReply(draftTitle(prompt) ?? '')) || '';
  formatName('{title}', { title, project: '', agent: '', branch: '', state: '' }, 16);
  await import('../generation/providers.ts');
}
