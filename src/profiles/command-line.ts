import { basename } from 'node:path';
import { agentWithCommand } from '../agents/index.ts';
import { withInstructions } from '../agents/instructions.ts';
import type { Profile } from '../settings/schema.ts';

const PLACEHOLDER = /(["']?)\{prompt\}\1/g;
const WRAPPER = /^(\w+=.*|-.*|env|exec|command|npx|bunx|uvx|pipx|uv|run|python3?|node)$/;

/** How an agent takes its first message. For any other, it is the last argument. */
const MESSAGE_OPTIONS = new Map([
  ['aider', '--message'],
  ['copilot', '--interactive'],
  ['gemini', '--prompt-interactive'],
  ['opencode', '--prompt'],
  ['qwen', '--prompt-interactive'],
]);
/** These take instructions apart from the message, so that no turn is spent on them. */
const TAKES_SYSTEM_PROMPT = new Set(['claude', 'pi']);

export interface CommandLine {
  agent: string;
  /** For `sh -c`. The user's text is never part of it, only of `args` or `input`. */
  script: string;
  args: string[];
  input?: string;
}

export function commandLineOf(profile: Profile, prompt: string, instructions: string): CommandLine {
  const command = profile.command.trim();
  const agent = profile.agent ?? agentIn(command);
  const message = withInstructions(prompt, instructions);
  if (command.includes('{prompt}')) {
    return { agent, script: scriptOf(command.replace(PLACEHOLDER, () => '${1+"$1"}')), args: message ? [message] : [] };
  }
  const script = scriptOf(`${command} "$@"`);
  if (agent === 'amp') return { agent, script, args: [], input: message || undefined };
  if (!TAKES_SYSTEM_PROMPT.has(agent)) return { agent, script, args: messageArguments(agent, message) };
  const system = instructions ? ['--append-system-prompt', instructions] : [];
  // `--` also ends an option of the profile's that takes any number of values.
  return { agent, script, args: prompt ? [...system, '--', prompt] : system };
}

function messageArguments(agent: string, message: string): string[] {
  if (!message) return [];
  const option = MESSAGE_OPTIONS.get(agent);
  if (option) return [`${option}=${message}`];
  return message.startsWith('-') ? ['--', message] : [message];
}

/** A plain command takes the shell's place. Otherwise the shell stays, and must outlive the user's Ctrl-C. */
function scriptOf(command: string): string {
  return /[;&|\n]|^exec /.test(command) ? `trap : INT QUIT; ${command}` : `exec /usr/bin/env ${command}`;
}

/** The program of the line's last command. */
function agentIn(command: string): string {
  const unquoted = command.replace(/(["'])(.*?)\1/gs, (_, __, text: string) => text.replace(/[\s;&|]/g, '_'));
  const words =
    unquoted
      .split(/&&|[;\n]/)
      .findLast((part) => part.trim())
      ?.trim()
      .split(/\s+/) ?? [];
  const word = words.find((each) => !WRAPPER.test(each)) ?? '';
  const program = basename(word).replace(/(?<=.)@.*|\.\w+$/, '');
  // A package is often named after its program: claude-code, gemini-cli.
  const packaged = /^(npx|bunx|uvx|pipx)$/.test(words[0] ?? '') ? program.replace(/-.*/, '') : program;
  const known = agentWithCommand(program) ?? agentWithCommand(packaged);
  return known?.name ?? (packaged.replace(/[^\w.+-]/g, '').slice(0, 40) || 'agent');
}
