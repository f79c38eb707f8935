import { existsSync, readdirSync } from 'node:fs';
import { basename, dirname } from 'node:path';
import type { Environment } from '../../system/environment.ts';
import type { JsonObject } from '../../system/json.ts';

/** How an agent opens one of its past conversations, and what decides the account that it does so with. */
export interface Resuming {
  /** The arguments that open the conversation with this id. */
  args(id: string): string[];
  /** The variables that name its config folders. History keeps their values, so none may hold a key. */
  folderVariables: readonly string[];
  /** Whether a variable can choose its account or endpoint. History keeps only a short hash of such a value. */
  isRouteVariable(name: string, env: Environment): boolean;
  /** Options whose value names a part of its own settings. They are given again. */
  keptOptions?: readonly string[];
  /** Options that can choose its account or endpoint. Their values are not kept, so the user must give them again. */
  routeOptions?: readonly string[];
  /** Matches each option that skips permissions, together with its value. */
  skipsPermissions?: RegExp;
  /** The conversation's id, if this hook payload says that the user has quit. The agent must not say so after a signal. */
  quitByUser?(payload: JsonObject): string | undefined;
  /** Whether the agent has deleted the conversation. Without this, its own error tells. */
  wasPurged?(conversation: StoredConversation): boolean;
}

export interface StoredConversation {
  id: string;
  transcript: string | undefined;
  env: Environment;
}

const VENDOR_VARIABLE = /_(API_KEY|AUTH_TOKEN|OAUTH_TOKEN|BASE_URL)$|^AWS_PROFILE$|^GOOGLE_CLOUD_PROJECT$/;

/** For an agent that can talk to any vendor. */
export function isVendorVariable(name: string): boolean {
  return VENDOR_VARIABLE.test(name);
}

/** An old transcript may have been compressed, which adds an ending to its name. */
export function lacksTranscript({ transcript }: StoredConversation): boolean {
  if (!transcript || existsSync(transcript)) return false;
  const folder = dirname(transcript);
  return !existsSync(folder) || !readdirSync(folder).some((name) => name.startsWith(basename(transcript)));
}
