import { tmpdir } from 'node:os';
import { agents } from '../../agents/index.ts';
import type { Agent } from '../../agents/types.ts';
import { causeOf } from '../../errors.ts';
import { note, ok, problem, run, type Finding } from '../../findings.ts';
import { generateTitle } from '../../generation/generate.ts';
import type { WatcherClient } from '../../protocol/client.ts';
import type { Tab } from '../../protocol/types.ts';
import type { Settings } from '../../settings/schema.ts';
import { isOnPath } from '../detect.ts';

/** Made up, so that the test sends nothing of the user's. */
const SAMPLE = 'Fix the redirect loop on the login page';

const FIXES: readonly [RegExp, (provider: string) => string][] = [
  [
    /not logged in/,
    (provider) => (provider === 'http' ? 'Check the key that http.apiKeyEnv names' : `Log in to ${provider}`),
  ],
  [/not found/, (provider) => `Put the program of provider ${provider} on the PATH`],
  [/timed out/, () => run('config set timeoutSeconds 120')],
  [/know the model/, () => 'Choose another model: see `alera-titles config list`'],
  [/limit|server/, () => 'Check the connection and the account, and try again later'],
];

/** Asks for one real title through each provider that the settings lead to. */
export async function checkProviders(
  settings: Settings,
  watcher: WatcherClient | undefined,
  tabs: readonly Tab[],
): Promise<Finding[]> {
  const { provider } = settings;
  if (provider === 'native') return [ok('provider native', "it takes each agent's own title")];
  // A running agent's own environment is the one that counts, and only the watcher can use it.
  const through = (tab: Tab | undefined, agent?: Agent): Promise<{ provider: string }> =>
    tab && watcher
      ? watcher.request('aiText.agentTitle.try', { text: SAMPLE, tabId: tab.tabId, pid: process.pid })
      : generateTitle({ prompt: SAMPLE, env: process.env, owner: agent && ownerLike(agent) }, settings);
  if (provider !== 'auto') return [await attempt(provider, () => through(tabs.find(({ agent }) => agent)))];

  const checks = agents.flatMap((agent) => {
    const tab = tabs.find((listed) => listed.agent === agent.name);
    if (!settings[`agents.${agent.name}.hooks`] || !(tab || isOnPath(agent))) return [];
    if (agent.oneShot) return attempt(agent.name, () => through(tab, agent));
    return ok(
      `provider ${agent.name}`,
      'it cannot be asked without saving a chat, so its own title or the draft shows',
    );
  });
  return Promise.all(checks.map(async (check) => check));
}

async function attempt(provider: string, ask: () => Promise<{ provider: string }>): Promise<Finding> {
  const subject = `provider ${provider}`;
  const started = performance.now();
  try {
    if ((await ask()).provider === provider) {
      return ok(subject, `it wrote a test title in ${((performance.now() - started) / 1000).toFixed(1)} s`);
    }
    const cause = "this session's account or endpoint cannot be reproduced, so its own title or the draft shows";
    return note(subject, cause, `For model titles, name a provider: \`alera-titles config set provider ${provider}\``);
  } catch (error) {
    const cause = causeOf(error).replace(/^provider \S+ failed: /, '');
    const fix =
      FIXES.find(([pattern]) => pattern.test(cause))?.[1](provider) ?? `Check that ${provider} works by itself`;
    return problem(subject, cause, `${fix}, or use no model: \`alera-titles config set provider builtin\``);
  }
}

/** The agent as it would be if started from this shell. */
function ownerLike({ name, commands }: Agent): Parameters<typeof generateTitle>[0]['owner'] {
  const session = { pid: process.pid, argv: [commands[0]], env: process.env, cwd: tmpdir() };
  return { agent: name, session, reportedTitle: () => SAMPLE };
}
