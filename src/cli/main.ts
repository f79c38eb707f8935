import { requireBuilt } from '../system/code-cache.ts';

/** What `shell-hooks/hook.sh` runs. A prompt is then waiting for its draft, so the parser of commands is not loaded. */
const FROM_HOOK = 'watch --daemon --on-demand';

requireBuilt(process.argv.slice(2).join(' ') === FROM_HOOK ? 'starter.js' : 'cli.js');
