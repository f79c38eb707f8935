import { diagnose } from '../../setup/doctor/index.ts';
import { showFinding } from '../show-finding.ts';

export async function doctor({ json, provider }: { json?: boolean; provider: boolean }): Promise<void> {
  const diagnosis = await diagnose({ askProviders: provider });
  const { version, node, system, findings } = diagnosis;
  const problems = findings.filter(({ level }) => level === 'problem').length;
  if (problems > 0) process.exitCode = 1;
  if (json) return console.log(JSON.stringify(diagnosis, undefined, 2));

  console.log(`alera-titles ${version}, Node ${node}, ${system}\n`);
  console.log(findings.map(showFinding).join('\n'));
  console.log(`\n${problems === 0 ? 'No problems' : problems === 1 ? '1 problem' : `${problems} problems`} found.`);
}
