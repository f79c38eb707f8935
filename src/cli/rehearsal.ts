// An install loads this before it writes the code cache, which then holds the functions that commands spend most on.
import { builtinTitle } from '../generation/builtin.ts';
import { settingsOrDefaults } from '../settings/read.ts';
import { retainPrompt } from '../title/prompt/retain.ts';
import { saysSomething } from '../title/prompt/says-something.ts';
import { createProgram } from './program.ts';

createProgram();
settingsOrDefaults();
const prompt = retainPrompt('Could you find out why the test in src/a.ts fails? Please fix it.');
if (saysSomething(prompt)) builtinTitle({ prompt, env: {} });
