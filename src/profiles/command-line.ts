import { agentNamed, agentWithCommand, programNamed } from '../agents/index.ts';
import { withoutSkipping } from '../agents/shared/account.ts';
import { asLastArgument, withSystemPrompt } from '../agents/shared/first-message.ts';
import { UserError } from '../errors.ts';
import type { Profile } from '../settings/schema.ts';
import { programTyped } from '../text/command-line.ts';
import { withInstructions } from '../text/instructions.ts';

const PLACEHOLDER = /(["']?)\{prompt\}\1/g;
const MESSAGE_WITH_OPTION =
  /(?:\s+(?:--|-i|--(?:prompt|interactive|prompt-interactive)))?(?:\s+|=)(["']?)\{prompt\}\1/g;
const QUOTED = /\\.|"(?:[^"\\]|\\.)*"|'[^']*'/gs;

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
  const firstMessage = programNamed(agent)?.firstMessage ?? asLastArgument;
  return { agent, script: scriptOf(`${command} "$@"`), ...firstMessage(prompt, instructions) };
}

/** The profile's command for a past conversation. It skips no permissions, and sends no message. */
export function resumeLineOf(profile: Profile, id: string, instructions: string): CommandLine {
  const agent = profile.agent ?? agentIn(profile.command.trim());
  const { resume, firstMessage } = agentNamed(agent) ?? {};
  if (!resume) throw new UserError(`a conversation of ${agent} cannot be resumed`);
  const command = withoutSkipping(profile.command.trim(), resume);
  checkPlaceOfMessage(command);
  // An option just before the placeholder takes the message as its value, so it goes too.
  const line = command.includes('{prompt}') ? command.replace(MESSAGE_WITH_OPTION, () => ' "$@"') : `${command} "$@"`;
  // Instructions that came as a message are part of the conversation already.
  const again =
    firstMessage === withSystemPrompt && !command.includes('{prompt}') ? withSystemPrompt('', instructions).args : [];
  return { agent, script: scriptOf(line), args: [...resume.args(id), ...again] };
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

/** Replaces spaces and operators inside quotes with underscores, so that the line can be split at the others. */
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
  const { name = '', shortName = '' } = programTyped(words) ?? {};
  const known = agentWithCommand(name) ?? agentWithCommand(shortName);
  return known?.name ?? (shortName.replace(/[^\w.+-]/g, '').slice(0, 40) || 'agent');
}
