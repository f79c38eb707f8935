import { loadProviders } from '../generation/generate.ts';
import { draftTitle } from '../title/draft.ts';
import { formatName } from '../title/name.ts';
import { retainPrompt, saysSomething } from '../title/prompt.ts';
import { cleanReply } from '../title/reply.ts';

/** Patterns compile on their second use and libraries load on their first. Better now than between Enter and a title. */
export async function warmUp(): Promise<void> {
  for (let round = 0; round < 2; round++) {
    const prompt = retainPrompt('Could you find out why the test in src/a.ts fails, and fix it?');
    const title = (saysSomething(prompt) && cleanReply(draftTitle(prompt) ?? '')) || '';
    formatName('{title}', { title, project: '', agent: '', branch: '', state: '' }, 16);
  }
  await loadProviders();
}
