import { ago, note, ok, problem, run, type Finding } from '../../findings.ts';
import type { Settings } from '../../settings/schema.ts';
import { isInUse } from '../detect.ts';
import { presenceBefore } from '../edit/edit.ts';
import { isChange, isRefusal, planTarget } from '../install.ts';
import { targets } from '../targets/index.ts';
import type { Target } from '../targets/types.ts';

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
  const gap = gapIn(target) ?? target.problem?.();
  if (gap) return problem(label, gap.cause, gap.fix);
  return ok(
    label,
    `hooks installed; ${lastEventAt ? `last event ${ago(lastEventAt)}` : 'no event since the watcher started'}`,
  );
}

/** Titles do not depend on a shell's or a multiplexer's config, so a gap there is only a note. */
function checkExtra(target: Target): Finding {
  const subject = `${target.label} config`;
  const gap = gapIn(target) ?? target.problem?.();
  return gap ? note(subject, `${gap.cause}, so ${target.lossWithout}`, gap.fix) : ok(subject, 'installed');
}

function gapIn(target: Target): { cause: string; fix: string } | undefined {
  const outcomes = planTarget(target);
  const install = run(`install ${target.name}`);
  const refusal = outcomes.find(isRefusal);
  if (refusal) {
    const cause = `cannot install in ${refusal.site.file}: ${refusal.cause}`;
    return { cause, fix: `Mend that file. ${install} afterwards, or now to see what to add by hand` };
  }
  // A target lists our own files first. The user's file is the one that they will recognise.
  const edit = outcomes.filter(isChange).findLast((change) => presenceBefore(change) !== 'working');
  if (!edit) return undefined;
  const state = presenceBefore(edit) === 'outdated' ? 'incomplete or out of date in' : 'missing from';
  return { cause: `our hook is ${state} ${edit.site.file}`, fix: install };
}
