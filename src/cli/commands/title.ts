import { UserError } from '../../errors.ts';
import { generateTitle } from '../../generation/generate.ts';
import { readSettings } from '../../settings/read.ts';
import { checkValue } from '../../settings/validate.ts';
import { compilePatternsOnce } from '../../system/patterns.ts';
import { retainPrompt } from '../../title/prompt/retain.ts';
import { saysSomething } from '../../title/prompt/says-something.ts';
import { readStdin } from '../terminal.ts';

export async function title({ provider }: { provider?: string }): Promise<void> {
  const settings = { ...readSettings() };
  if (provider !== undefined && checkValue('provider', provider) !== settings.provider) {
    // The `model` setting was chosen for the configured provider, and another provider may not offer it.
    Object.assign(settings, { provider, model: settings.provider === 'auto' ? settings.model : '' });
  }
  if (!settings.enabled) throw new UserError('generation is off; run `alera-titles config set enabled true`');
  const text = await readStdin('echo "Fix the login loop" | alera-titles title');
  compilePatternsOnce();
  const prompt = retainPrompt(text);
  if (!saysSomething(prompt))
    throw new UserError(prompt.trim() ? 'the text names no task' : 'the text on stdin is empty');
  console.log((await generateTitle({ prompt, env: process.env }, settings)).text);
}
