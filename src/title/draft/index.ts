import { conceal, withoutSecrets } from '../../secrets/shown.ts';
import { phraseFromPrompt } from './from-prompt.ts';
import { phraseFromScreen } from './from-screen.ts';

/** A title from the prompt's own words, with no model, if any may be shown. No other draft code sees a secret. */
export function draftTitle(retained: string): string | undefined {
  return phraseFromPrompt(conceal(retained)) || undefined;
}

/** A title from pane output, with no model. */
export function draftFromScreen(cleanedScreen: string): string | undefined {
  return withoutSecrets(phraseFromScreen(cleanedScreen, draftTitle) ?? '', cleanedScreen) || undefined;
}
