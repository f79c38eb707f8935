import { withInstructions } from '../../text/instructions.ts';
import type { FirstMessage } from '../types.ts';

/** The ways in which agents take a profile's prompt and instructions. */

export function asLastArgument(prompt: string, instructions: string): FirstMessage {
  const message = withInstructions(prompt, instructions);
  if (!message) return { args: [] };
  return { args: message.startsWith('-') ? ['--', message] : [message] };
}

export function asOption(option: string): (prompt: string, instructions: string) => FirstMessage {
  return (prompt, instructions) => {
    const message = withInstructions(prompt, instructions);
    return { args: message ? [`${option}=${message}`] : [] };
  };
}

export function onStdin(prompt: string, instructions: string): FirstMessage {
  return { args: [], input: withInstructions(prompt, instructions) || undefined };
}

/** The instructions go apart from the message, so that no turn is spent on them. */
export function withSystemPrompt(prompt: string, instructions: string): FirstMessage {
  const system = instructions ? ['--append-system-prompt', instructions] : [];
  // `--` also ends an option of the profile's that takes any number of values.
  return { args: prompt ? [...system, '--', prompt] : system };
}
