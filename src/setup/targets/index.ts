import { resolve } from 'node:path';
import { closest, distance } from 'fastest-levenshtein';
import which from 'which';
import { agentBehindAlias, agents } from '../../agents/index.ts';
import type { Agent, HookSite } from '../../agents/types.ts';
import { UserError } from '../../errors.ts';
import { withTilde } from '../../system/home-path.ts';
import { managedPaths } from '../../system/paths.ts';
import { shells } from './shells.ts';
import { tmuxTarget } from './tmux.ts';
import type { Target } from './types.ts';
import { weztermTarget } from './wezterm/index.ts';

export const targets: readonly Target[] = [...agents.map(agentTarget), ...shells, tmuxTarget, weztermTarget];

export function targetsNamed(names: readonly string[]): Target[] {
  return [...new Set(names)].map((name) => {
    const target = targets.find((candidate) => candidate.name === name);
    if (target) return target;
    const known = targets.map((candidate) => candidate.name);
    const nearest = closest(name, known);
    const hint = distance(name, nearest) <= 2 ? ` (did you mean ${nearest}?)` : '';
    throw new UserError(`"${name}" is not a target${hint}; choose from ${known.join(', ')}`);
  });
}

function agentTarget(agent: Agent): Target {
  const sites = (): HookSite[] =>
    agent
      .hookSites({ env: process.env, hook: withTilde(managedPaths().hook) })
      .map((site) => ({ ...site, file: resolve(site.file) }));
  return {
    name: agent.name,
    label: agent.label,
    kind: 'agent',
    commands: agent.commands,
    isEvident: () =>
      (agent.aliases ?? []).some((alias) => agentBehindAlias(which.sync(alias, { nothrow: true }) ?? '') === agent),
    sites,
    ownFiles: () => sites().filter((site) => site.type === 'file'),
    problem: () => agent.hookProblem?.({ env: process.env, hook: withTilde(managedPaths().hook) }),
    nextStep: () => agent.afterInstall,
  };
}
