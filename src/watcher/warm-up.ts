import { loadProviders } from '../generation/generate.ts';
import { draftTitle } from '../title/draft/index.ts';
import { retainPrompt, saysSomething } from '../title/prompt/retain.ts';
import { cleanReply } from '../title/reply/clean.ts';
import { formatName } from '../title/window-name.ts';

/** Patterns compile on their second use and libraries load on their first. Better now than between Enter and a title. */
export async function warmUp(): Promise<void> {
  for (let round = 0; round < 2; round++) {
    const prompt = retainPrompt('Could you find out why the test in src/a.ts fails, and fix it?');
    const title = (saysSomething(prompt) && cleanReply(draftTitle(prompt) ?? '')) || '';
    formatName('{title}', { title, project: '', agent: '', branch: '', state: '' }, 16);
  }
  await loadProviders();
}
