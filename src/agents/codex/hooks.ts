import { createHash } from 'node:crypto';
import { existsSync, realpathSync } from 'node:fs';
import { join } from 'node:path';
import { isObject, section, type JsonObject } from '../../system/json.ts';
import { readJson } from '../shared/config-files.ts';
import { hookCommand, isOurCommand } from '../shared/hook-command.ts';
import { hookGroups } from '../shared/hook-sites.ts';
import type { HookSite, InstallContext } from '../types.ts';
import { configFile, configFolder, readToml } from './config.ts';

const EVENTS = [
  'SessionStart',
  'UserPromptSubmit',
  'PreToolUse',
  'PostToolUse',
  'PermissionRequest',
  'Stop',
  'Interrupt',
];
/** The longest timeout that Codex allows for an `Interrupt` hook. */
const TIMEOUT_SECONDS = 3;

export function hookSites({ env, hook }: InstallContext): HookSite[] {
  const entries = hookGroups(EVENTS, { command: hookCommand(hook, 'codex'), timeout: TIMEOUT_SECONDS });
  const file = join(configFolder(env), 'hooks.json');
  // The user approves the exact text of a command, and would have to approve a reworded one again.
  return [{ type: 'entries', file, allowsComments: false, entries, earlierCommands: 'keep' }];
}

/** Reads Codex's record of the hooks that the user has approved. We never write to that record. */
export function hookProblem({ env, hook }: InstallContext): { cause: string; fix: string } | undefined {
  const config = readToml(configFile(env));
  if (!config) return { cause: 'its settings are not valid TOML', fix: `Correct ${configFile(env)}` };
  if (section(config, 'features').hooks === false) {
    return { cause: 'all hooks are switched off', fix: 'Run `codex features enable hooks`' };
  }

  const folder = configFolder(env);
  if (!existsSync(folder)) return undefined;
  const files = [folder, realpathSync(folder)].map((each) => join(each, 'hooks.json'));
  const records = ourHooks(readJson(join(folder, 'hooks.json')), hookCommand(hook, 'codex')).map(({ key, hash }) => {
    const states = files.map((file) => section(config, 'hooks', 'state', `${file}:${key}`));
    return {
      trusted: states.some((state) => state.trusted_hash === hash),
      disabled: states.some((state) => state.enabled === false),
    };
  });
  if (records.some(({ trusted }) => !trusted)) {
    return { cause: 'our hooks are not approved yet', fix: 'Start `codex`, and trust them under "Hooks need review"' };
  }
  return records.some(({ disabled }) => disabled)
    ? { cause: 'our hooks are disabled', fix: 'In Codex, run /hooks and switch them on' }
    : undefined;
}

/** Each of our hooks as Codex records it: the key is its position in the file, the hash that of its key-sorted JSON. */
function ourHooks(file: JsonObject, wanted: string): { key: string; hash: string }[] {
  return EVENTS.flatMap((event) => {
    const name = event.replace(/\B[A-Z]/g, '_$&').toLowerCase();
    return objectsIn(section(file, 'hooks')[event]).flatMap((group, groupIndex) =>
      objectsIn(group.hooks).flatMap((handler, index) => {
        const { command } = handler;
        if (typeof command !== 'string' || !isOurCommand(command, wanted)) return [];
        const hooks = [{ async: handler.async ?? false, command, timeout: handler.timeout ?? 600, type: 'command' }];
        const identity = JSON.stringify({ event_name: name, hooks, matcher: group.matcher });
        const hash = `sha256:${createHash('sha256').update(identity).digest('hex')}`;
        return [{ key: `${name}:${groupIndex}:${index}`, hash }];
      }),
    );
  });
}

function objectsIn(list: unknown): JsonObject[] {
  return Array.isArray(list) ? list.filter(isObject) : [];
}
