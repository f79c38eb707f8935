export interface RequestInput {
  prompt?: string;
  screen?: string;
  currentTitle?: string;
  instructions?: string;
  language?: string;
}

export function buildRequest(input: RequestInput): { system: string; user: string } {
  const system = `Reply with a title of 3 to 7 words in ${input.language || "the task's language"}. ${input.instructions ?? ''}`;
  const screen = input.screen ? `\n<terminal>\n${input.screen.slice(-3000)}\n</terminal>` : '';
  return { system: system.trim(), user: `<task>\n${input.prompt ?? ''}\n</task>${screen}` };
}
