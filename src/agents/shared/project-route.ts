import type { AgentSession } from '../types.ts';

export const PROJECT_CHOOSES_ROUTE = "the project's settings choose its account or endpoint";
export const ENV_FILE_MAY_ROUTE = 'a .env file may choose its account or endpoint';

/**
 * An agent keeps the settings of the folder that it was started in, wherever it works afterwards. So `obstacleIn` is
 * asked about the folder that the agent reports and about every folder where it may have been started.
 */
export function obstacleInProject(
  { cwd, startFolders }: AgentSession,
  obstacleIn: (folder: string) => string | undefined,
): string | undefined {
  const started = startFolders();
  if (started.length === 0) return 'the folder that it was started in is not known';
  return [...new Set([cwd, ...started])].map(obstacleIn).find(Boolean);
}
