import { basename } from 'node:path';
import { agentWithCommand } from '../agents/index.ts';
import { UserError } from '../errors.ts';
import type { Profile } from '../settings/schema.ts';
import { withInstructions } from '../text/instructions.ts';

const PLACEHOLDER = /(["']?)\{prompt\}\1/g;
const QUOTED = /\\.|"(?:[^"\\]|\\.)*"|'[^']*'/gs;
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
  checkPlaceOfMessage(command);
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

/** The message must reach the agent as one word. Inside quotes it could become code, as in `sh -c '… {prompt}'`. */
function checkPlaceOfMessage(command: string): void {
  const advice = 'write {prompt} as a word of its own where the message should go';
  const bare = command.replace(PLACEHOLDER, '{prompt}');
  if (bare.match(QUOTED)?.some((quoted) => quoted.includes('{prompt}')))
    throw new UserError(`the profile's command has {prompt} inside quotes; ${advice}`);
  if (command.includes('{prompt}')) return;
  const line = masked(command);
  const isAgent = line.split(/&&|\|\|?|[;\n]/).map((part) => agentWithCommand(agentIn(part)) !== undefined);
  if (/(?:^|\s)#.*$/.test(line) || (isAgent.includes(true) && !isAgent.at(-1)))
    throw new UserError(`the profile's command does not end with the agent; ${advice}`);
}

/** A plain command takes the shell's place. Otherwise the shell stays, and must outlive the user's Ctrl-C. */
function scriptOf(command: string): string {
  if (/[;&|\n`]|\$\(|^exec /.test(command)) return `trap : INT QUIT; ${command}`;
  const programAt = /^(?:\w+=\S*\s+)*/.exec(masked(command))?.[0].length ?? 0;
  return `${command.slice(0, programAt)}exec ${command.slice(programAt).replace(/^command /, '')}`;
}

/** Of the same length, with nothing in quotes that could end a word or a command. */
function masked(command: string): string {
  return command.replace(QUOTED, (quoted) => quoted.replace(/[\s;&|#]/g, '_'));
}

/** The program of the line's last command. */
function agentIn(command: string): string {
  const words =
    masked(command)
      .replace(/["']/g, '')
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
