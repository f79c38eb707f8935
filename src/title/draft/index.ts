import { conceal, withoutSecrets } from '../../secrets/shown.ts';
import { phraseFromPrompt } from './from-prompt.ts';
import { phraseFromScreen } from './from-screen.ts';

// Secrets are taken out here, so the code that picks a phrase need not know about them.

/** A title from the prompt's own words, with no model. Undefined when the prompt says nothing that may be shown. */
export function draftTitle(retained: string): string | undefined {
  return phraseFromPrompt(conceal(retained)) || undefined;
}

/** A title from pane output, with no model. */
export function draftFromScreen(cleanedScreen: string): string | undefined {
  return withoutSecrets(phraseFromScreen(cleanedScreen, draftTitle) ?? '', cleanedScreen) || undefined;
}
