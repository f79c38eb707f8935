import { agentNamed, agents } from '../../agents/index.ts';
import type { Agent } from '../../agents/types.ts';
import { causeOf } from '../../errors.ts';
import { note, ok, problem, run, type Finding } from '../../findings.ts';
import { generateTitle } from '../../generation/generate.ts';
import type { Generated, Owner } from '../../generation/types.ts';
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
  [/offer the model|thinking|cut off/, () => 'Choose a model that your account can use'],
  [/rejects the options/, (provider) => `Update ${provider} and alera-titles`],
  [/limit|server/, () => 'Check the connection and the account, and try again later'],
];

type Answer = Pick<Generated, 'obstacle'>;

/** Asks for one real title through each provider that the settings lead to. */
export async function checkProviders(
  settings: Settings,
  watcher: WatcherClient | undefined,
  tabs: readonly Tab[],
): Promise<Finding[]> {
  const { provider } = settings;
  if (provider === 'native') return [ok('provider native', "it takes each agent's own title")];
  // A running agent's own environment is the one that counts, and only the watcher can use it.
  const through = (tab: Tab | undefined, agent?: Agent): Promise<Answer> =>
    tab && watcher
      ? watcher.request('aiText.agentTitle.try', { text: SAMPLE, tabId: tab.tabId, pid: process.pid })
      : generateTitle({ prompt: SAMPLE, env: process.env, owner: agent && ownerLike(agent) }, settings);
  if (provider !== 'auto') {
    const tab = tabs.find(({ agent }) => agent);
    return [await attempt(provider, () => through(tab), tab)];
  }

  const checks = agents.flatMap((agent) => {
    const tab = tabs.find((listed) => listed.agent === agent.name);
    if (!settings[`agents.${agent.name}.hooks`] || !(tab || isOnPath(agent))) return [];
    if (agent.oneShot) return attempt(agent.name, () => through(tab, agent), tab);
    return ok(
      `provider ${agent.name}`,
      'it cannot be asked without saving a chat, so its own title or the draft shows',
    );
  });
  return Promise.all(checks.map(async (check) => check));
}

/** Takes the tabs whose agents' environments the watcher does not have, as after its restart on macOS. */
export function explainUnknownEnvironments(tabs: readonly Tab[], { provider, enabled }: Settings): Finding[] {
  return tabs
    .filter(({ agent }) => enabled && provider === 'auto' && agentNamed(agent ?? '')?.oneShot)
    .map(({ pane, agent }) =>
      note(
        `pane ${pane} (${agent})`,
        "its environment is not known, so it is not asked for titles; the agent's own title or the draft shows",
        'Send it a prompt. If this stays, install the shell hook and start the agent by its bare name; see docs/macos.md',
      ),
    );
}

/** Without a tab, the provider is tried from this shell, which proves nothing about a session. */
async function attempt(provider: string, ask: () => Promise<Answer>, tab: Tab | undefined): Promise<Finding> {
  const subject = `provider ${provider}`;
  const untested = (reason: string): Finding =>
    note(subject, `not tested with no session open: ${reason}`, 'Run doctor again while a session is open');
  const started = performance.now();
  try {
    const { obstacle } = await ask();
    if (obstacle && !tab) return untested(obstacle);
    // No other provider is advised, since it would get the prompts of every agent.
    if (obstacle) return note(subject, `in pane ${tab?.pane}, ${obstacle}, so its own title or the draft shows`);
    const seconds = ((performance.now() - started) / 1000).toFixed(1);
    return ok(subject, `it wrote a test title in ${seconds} s, ${tab ? `for pane ${tab.pane}` : 'from this shell'}`);
  } catch (error) {
    const cause = causeOf(error).replace(/^provider \S+ failed: /, '');
    if (!tab && cause.includes('only while its service runs')) return untested(cause);
    const fix =
      FIXES.find(([pattern]) => pattern.test(cause))?.[1](provider) ?? `Check that ${provider} works by itself`;
    return problem(subject, cause, `${fix}, or use no model: \`alera-titles config set provider builtin\``);
  }
}

/** The agent as it would be if started from this shell, outside any project. */
function ownerLike({ name, commands }: Agent): Owner {
  const { pid, env } = process;
  const session = { pid, env, argv: [commands[0]], cwd: '/', startFolders: () => ['/'], isImagined: true };
  // With a title at hand, an agent that cannot be asked is not waited for.
  return { agent: name, session, reportedTitle: () => SAMPLE };
}
