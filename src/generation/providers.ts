import { agentNamed } from '../agents/index.ts';
import type { Agent } from '../agents/types.ts';
import { causeOf, UserError } from '../errors.ts';
import type { Settings } from '../settings/schema.ts';
import { setAwakeTimeout } from '../system/awake-timeout.ts';
import { findProgram } from '../system/find-program.ts';
import { cleanReply } from '../title/reply/clean.ts';
import { buildRequest } from '../title/request.ts';
import { builtinTitle } from './builtin.ts';
import { askHttp } from './http.ts';
import { ownTitle } from './own-title.ts';
import { askAgent, askCommand } from './program.ts';
import type { Attempt } from './second-try.ts';
import type { Generated, Owner, Task } from './types.ts';

/** An agent names a conversation within seconds of its first prompt, or not at all. */
const NATIVE_TITLE_WAIT_MS = 15_000;

export async function askProvider(task: Task, settings: Settings, cancel?: AbortSignal): Promise<Generated> {
  const route = chooseRoute(task, settings);

  const stop = new AbortController();
  const { timeoutSeconds } = settings;
  const timeout = new UserError(`it timed out after ${timeoutSeconds} s`);
  const cancelTimeout = setAwakeTimeout(() => stop.abort(timeout), timeoutSeconds * 1000);
  const forward = (): void => stop.abort();
  cancel?.addEventListener('abort', forward);
  try {
    cancel?.throwIfAborted();
    const modelSetting = settings.provider === 'auto' ? `agents.${route.provider}.model` : 'model';
    const endsAt = performance.now() + timeoutSeconds * 1000;
    return await follow(route, task, settings, { signal: stop.signal, endsAt, modelSetting });
  } catch (error) {
    cancel?.throwIfAborted();
    throw new UserError(`provider ${route.provider} failed: ${causeOf(error)}`);
  } finally {
    cancelTimeout();
    cancel?.removeEventListener('abort', forward);
  }
}

interface Route {
  provider: string;
  model: string;
  /** Why `auto` cannot ask the conversation's own agent. */
  obstacle?: string;
}

function chooseRoute({ owner }: Task, settings: Settings): Route {
  if (settings.provider !== 'auto') return { provider: settings.provider, model: settings.model };
  const agent = agentNamed(owner?.agent);
  if (!agent) return { provider: 'builtin', model: '' };
  const obstacle = obstacleTo(agent, owner);
  if (obstacle) return { provider: 'native', model: '', obstacle: `${agent.label} cannot be asked: ${obstacle}` };
  return { provider: agent.name, model: settings[`agents.${agent.name}.model`] ?? '' };
}

function obstacleTo(agent: Agent, owner: Owner | undefined): string | undefined {
  if (!agent.oneShot) return 'it saves every chat';
  if (owner?.place === 'sandbox') return 'it runs in a sandbox, whose files or network are not ours';
  if (!owner?.session) return 'its environment cannot be read';
  return agent.unreproducibleRoute?.(owner.session);
}

async function follow(route: Route, task: Task, settings: Settings, attempt: Attempt): Promise<Generated> {
  const { provider, obstacle } = route;
  if (provider === 'builtin') return builtinTitle(task);
  if (provider === 'native') {
    const native = await nativeTitle(task, attempt.signal);
    if (native) return { text: native, source: 'generated', provider, obstacle };
    if (obstacle && !task.currentTitle) return { ...builtinTitle(task, 'draft'), obstacle };
    throw new UserError(obstacle ?? 'no agent here has a title of its own');
  }
  const source = [task.prompt, ...(task.latestPrompts ?? []), task.screen].join('\n');
  const text = cleanReply(await ask(route, task, settings, attempt), source);
  if (!text) throw new UserError('its reply was not a title');
  return { text, source: 'generated', provider };
}

async function ask({ provider, model }: Route, task: Task, settings: Settings, attempt: Attempt): Promise<string> {
  const { prompt, latestPrompts, screen, currentTitle, owner } = task;
  const { instructions, language } = settings;
  const request = buildRequest({ prompt, latestPrompts, screen, currentTitle, instructions, language });
  const agent = agentNamed(provider);
  if (agent) {
    // Environments are never mixed, since that could pair one account's key with another's endpoint.
    const ownerEnv = owner?.session?.env;
    const session = owner?.agent === provider ? owner.session : undefined;
    const env = ownerEnv && (session || findProgram(agent.commands[0], ownerEnv)) ? ownerEnv : task.env;
    return askAgent(agent, { ...request, model, env, session }, attempt);
  }
  const env = { ...task.env, ...owner?.session?.env };
  if (provider === 'http') return askHttp(request, settings, env, attempt);
  return askCommand(settings.command, `${request.system}\n\n${request.user}\n`, env, attempt.signal);
}

function nativeTitle(task: Task, signal: AbortSignal): Promise<string | undefined> {
  // A task with a screen is about a conversation that is under way, so any title of the agent's exists already.
  const mayStillCome = !task.screen && agentNamed(task.owner?.agent)?.namesConversations;
  return ownTitle(task, mayStillCome ? NATIVE_TITLE_WAIT_MS : 0, () => !signal.aborted);
}
