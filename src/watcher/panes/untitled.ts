import { agentNamed } from '../../agents/index.ts';
import { isInstalled } from '../../agents/shared/installed.ts';
import { awaitsScreen, shownTitle } from '../../conversation/naming.ts';
import { run } from '../../findings.ts';
import type { Untitled } from '../../protocol/types.ts';
import { managedPaths } from '../../system/paths.ts';
import { processes } from '../../system/processes.ts';
import { hasSubstance } from '../../title/screen/clean.ts';
import { hasOwnOutput, PaneOutput } from './output.ts';
import type { Pane } from './pane.ts';

/** Tells `doctor` why an agent has no title of its conversation's own. Undefined where it has one. */
export async function explainUntitled(pane: Pane, output: PaneOutput): Promise<Untitled | undefined> {
  const { naming, agentProcess } = pane;
  if (!naming.current || !agentProcess || agentProcess.far || shownTitle(naming)) return undefined;
  if (awaitsScreen(naming) && !hasOwnOutput(pane)) {
    const cause = "it reports no prompts, and the screen is an editor's or a wrapper's";
    return { reason: 'hooks', cause, fix: `Run it directly in a pane. ${run('rename TITLE')} to name this one` };
  }
  if (naming.current.standing === 'eligible') return { reason: 'no-task-yet' };
  if (!agentProcess.provisional) return { reason: 'began-earlier' };

  const obstacle = obstacleToHooks(naming.current.agent, agentProcess.pid);
  if (obstacle) return { reason: 'hooks', ...obstacle };
  // Some agents send their first event only with the first prompt, so silence alone proves nothing.
  const { screen } = await output.read(pane);
  return { reason: hasSubstance(screen) || !agentNamed(naming.current.agent) ? 'began-earlier' : 'silent' };
}

/** Judged by the agent's own variables, which may choose another config folder than the user's shell does. */
function obstacleToHooks(name: string, pid: number): { cause: string; fix: string } | undefined {
  const agent = agentNamed(name);
  const env = processes.environment(pid);
  if (!agent || !env) return undefined;
  const context = { env, hook: managedPaths().hook };
  const sites = agent.hookSites(context);
  if (isInstalled(sites)) return agent.hookProblem?.(context);
  return {
    cause: `our hook is missing from ${sites[0]?.file}`,
    fix: `${run(`install ${name}`)} with the same variables as that agent has, and restart the agent`,
  };
}
