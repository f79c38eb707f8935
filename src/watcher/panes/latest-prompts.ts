import { firstBytes } from '../../text/plain.ts';
import { draftTitle } from '../../title/draft/index.ts';
import { newTopic } from '../../title/topic.ts';
import type { Pane } from './pane.ts';

const KEPT_PROMPTS = 8;
const KEPT_BYTES = 1024;
const PROMPTS_BEHIND_A_TITLE = 3;

/** Keeps a redacted prompt in memory, unless it is the conversation's first, which the rules keep. */
export function notePrompt(pane: Pane, text: string): void {
  if (text === pane.naming.current?.prompt) return;
  const prompt = { text: firstBytes(text, KEPT_BYTES), reader: readerOf(pane), jobsBefore: pane.naming.jobsStarted };
  pane.live.prompts = [...(pane.live.prompts ?? []), prompt].slice(-KEPT_PROMPTS);
}

/** The latest prompts that the pane's present agent has read, oldest first. */
export function latestPrompts(pane: Pane): string[] {
  const reader = readerOf(pane);
  return (pane.live.prompts ?? []).filter((prompt) => prompt.reader === reader).map(({ text }) => text);
}

/** Whether the prompts since the last job have left the subject of the title. */
export function hasLeftTopic(pane: Pane): boolean {
  const { title, current, jobsStarted, error } = pane.naming;
  const prompts = latestPrompts(pane);
  const since = (pane.live.prompts ?? []).filter(({ jobsBefore }) => jobsBefore === jobsStarted).length;
  const older = prompts.slice(0, Math.max(0, prompts.length - since));
  // A model may word or translate a title its own way, so the prompts that it was made from stand for its subject too.
  const sources = older.length > 0 && !error ? older.slice(-PROMPTS_BEHIND_A_TITLE) : [current?.prompt ?? ''];
  const subject = [title?.text ?? '', ...sources.map((source) => draftTitle(source) ?? '')];
  return newTopic(subject, prompts.slice(older.length)) !== undefined;
}

/** Another process or model on the same conversation may belong to another account. */
function readerOf({ agentProcess }: Pane): string {
  return JSON.stringify([agentProcess?.pid, agentProcess?.started, agentProcess?.route]);
}
