import { NEEDED_SETTING, type Settings } from '../../settings/schema.ts';
import type { Span } from '../parts/line.tsx';
import { theme } from '../theme.ts';
import { labelOf } from './places.ts';

const ALWAYS_THERE: Record<string, string> = {
  auto: "the conversation's own agent",
  builtin: 'no model, no network',
  native: "the agent's own title",
};

/** What a provider is, or whether it can be used on this machine. */
export function providerNote(provider: string, settings: Settings, installed: ReadonlySet<string>): Span {
  const needed = NEEDED_SETTING[`provider ${provider}`];
  if (needed)
    return settings[needed]
      ? ['✓ set up', theme.good]
      : [`asks for the ${labelOf(needed).replace(/^./, (first) => first.toLowerCase())}`, theme.faint];
  const about = ALWAYS_THERE[provider];
  if (about) return [about];
  return installed.has(provider) ? ['✓ installed', theme.good] : ['not installed', theme.faint];
}
