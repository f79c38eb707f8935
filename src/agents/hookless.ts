import { asOption } from './shared/first-message.ts';
import type { Program } from './types.ts';

/** Agents that have no hooks. The shell hook reports their launch, and their title comes from their screen. */
export const hookless: readonly Program[] = [
  {
    name: 'aider',
    commands: ['aider'],
    firstMessage: asOption('--message'),
    screen: {
      banner: 'Aider',
      furniture: /^Tokens: [\d.]+k? sent|^Waiting for \S+$|^(?:Git repo|Repo-map|Initial repo scan)\b/i,
      messageMark: /^(?:ask|code|architect|diff|whole|multi|aider)(?: multi)?>(?: |$)/,
      slowStart: '(Y)es/(N)o',
    },
  },
  {
    name: 'goose',
    commands: ['goose'],
    screen: {
      furniture: /^Context: [●○]|goose is (?:running|ready)|● new session · |^\\____\)/i,
      messageMark: /^(?:\( ?O\)|goose)>(?: |$)/,
    },
  },
  ...['crush', 'droid', 'auggie', 'kiro-cli'].map((name): Program => ({ name, commands: [name] })),
];
