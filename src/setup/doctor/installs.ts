import { agentNamed } from '../../agents/index.ts';
import { ago, note, ok, problem, run, type Finding } from '../../findings.ts';
import type { Settings } from '../../settings/schema.ts';
import { managedPaths } from '../../system/paths.ts';
import { isInUse } from '../detect.ts';
import { mentionsUs } from '../edit/ownership.ts';
import { isChange, isRefusal, planTarget } from '../install.ts';
import { targets } from '../targets/index.ts';
import type { Target } from '../targets/types.ts';
import { configThatLoadsUs } from '../targets/wezterm.ts';

/** What is lost without a target that titles do not depend on. */
const EXTRAS: Record<string, string> = {
  shell: 'agents without hooks get no title',
  tmux: 'a new server has our keys only after its first agent',
  wezterm: 'WezTerm has none of our keys',
};

/** `running` names the agents that have a pane now. */
export function checkInstalls(settings: Settings, running: string[], lastEventAt: Record<string, number>): Finding[] {
  const used = targets.filter((target) => isInUse(target) || running.includes(target.name));
  const findings = used.map((target) =>
    target.kind === 'agent' ? checkAgent(target, settings, lastEventAt[target.name]) : checkExtra(target),
  );
  if (!used.some(({ kind }) => kind === 'agent')) {
    findings.unshift(note('agents', 'none that we know is on the PATH', run('install NAME')));
  }
  return findings;
}

function checkAgent(target: Target, settings: Settings, lastEventAt: number | undefined): Finding {
  const { name, label } = target;
  if (settings[`agents.${name}.hooks`] === false) {
    return note(label, 'it is turned off in the settings', run(`config set agents.${name}.hooks true`));
  }
  const gap = gapIn(target);
  if (gap) return problem(label, gap.cause, gap.fix);
  const blocked = agentNamed(name)?.hookProblem?.({ env: process.env, hook: managedPaths().hook });
  if (blocked) return problem(label, blocked.cause, blocked.fix);
  return ok(
    label,
    `hooks installed; ${lastEventAt ? `last event ${ago(lastEventAt)}` : 'no event since the watcher started'}`,
  );
}

function checkExtra(target: Target): Finding {
  const { name, kind, label } = target;
  const subject = `${label} config`;
  const loss = EXTRAS[name] ?? EXTRAS[kind];
  const gap = gapIn(target);
  if (gap) return note(subject, `${gap.cause}, so ${loss}`, gap.fix);
  if (name === 'wezterm' && !configThatLoadsUs()) {
    return note(subject, `it does not load our module, so ${loss}`, `${run('install wezterm')} for the line to add`);
  }
  return ok(subject, 'installed');
}

function gapIn(target: Target): { cause: string; fix: string } | undefined {
  const outcomes = planTarget(target);
  const install = run(`install ${target.name}`);
  const refusal = outcomes.find(isRefusal);
  if (refusal) {
    const cause = `cannot install in ${refusal.site.file}: ${refusal.cause}`;
    return { cause, fix: `Mend that file. ${install} afterwards, or now to see what to add by hand` };
  }
  const edit = outcomes.find(isChange);
  if (!edit) return undefined;
  const state = mentionsUs(edit.before) ? 'incomplete or out of date in' : 'missing from';
  return { cause: `our hook is ${state} ${edit.site.file}`, fix: install };
}
