// A TUI plugin: only the TUI knows both the pane and the conversation on screen, whichever server it uses.
import { follow } from './opencode/follow.ts';
import { hostOfVersion1, type Api } from './opencode/version-1.ts';
import { hostOfVersion2, type Context } from './opencode/version-2.ts';
import { quietly } from './report.ts';

export default {
  id: 'alera-titles',

  /** OpenCode 1. */
  async tui(api: Api): Promise<void> {
    quietly(() => api.lifecycle.onDispose(follow(hostOfVersion1(api))))();
  },

  /** OpenCode 2. */
  setup(context: Context): () => void {
    let stop: (() => void) | undefined;
    quietly(() => (stop = follow(hostOfVersion2(context))))();
    return () => stop?.();
  },
};
