import { agentNamed } from '../../../agents/index.ts';
import type { Settings } from '../../../settings/schema.ts';

/** One line on where prompts go with these settings. */
export function describeDestination(settings: Settings): string {
  const { provider, enabled, autoGenerate, followTopic } = settings;
  if (!enabled) return 'Generation is off, so no prompt is sent anywhere.';
  if (provider === 'builtin' || provider === 'native') return `No prompt is sent anywhere (provider ${provider}).`;
  const later = followTopic ? ', and its latest prompts when the topic changes,' : '';
  const what = autoGenerate
    ? `Each conversation's first prompt (from an agent with no hooks, its first output)${later} goes`
    : "When you ask for a title, a pane's text goes";
  return `${what}, with secrets redacted, to ${recipient(settings)}.`;
}

function recipient(settings: Settings): string {
  const { provider } = settings;
  if (provider === 'auto') return 'the agent and account that you typed it into, and nowhere else';
  if (provider === 'command') return 'the command in your settings';
  if (provider === 'http') return settings['http.baseUrl'] ? new URL(settings['http.baseUrl']).host : 'http.baseUrl';
  return `${agentNamed(provider)?.label ?? provider}, whichever agent you typed it into`;
}
