import { AGENT_LABELS, fields } from '../../settings/schema.ts';

/** Where a setting stands on the screen. */
export interface Place {
  /** The setting's key. */
  id: string;
  group: string;
  label: string;
}

/** The group of a setting that `LABELS` does not name. A test keeps it empty. */
export const UNPLACED = 'Other';

function perAgent(field: string): Record<string, string> {
  return Object.fromEntries([...AGENT_LABELS].map(([name, label]) => [`agents.${name}.${field}`, label]));
}

/** Labels by group and key, in the order of the screen. */
const LABELS: Record<string, Record<string, string>> = {
  Main: { enabled: 'Titles', provider: 'Provider', model: 'Model', instructions: 'Instructions' },
  'Writing titles': {
    autoGenerate: 'Automatic titles',
    draft: 'Instant draft',
    followTopic: 'Follow the topic',
    language: 'Language',
    timeoutSeconds: 'Seconds to wait',
  },
  'Your own provider': { 'http.baseUrl': 'Server URL', 'http.apiKeyEnv': 'Key variable', command: 'Command' },
  'Tab bar and list': {
    format: 'Name format',
    maxWidth: 'Widest name',
    genericNames: 'Generic names',
    holdPaneTitle: 'Hold pane title',
    showTitlesInSidebar: 'Titles in list',
  },
  Notifications: { notify: 'Notify me', notifyCommand: 'Notify command' },
  History: { historyDays: 'Days to keep' },
  'Starting agents': { agentCommands: 'Agent commands', profiles: 'Profiles' },
  'Agents to follow': perAgent('hooks'),
  'Model of each agent': perAgent('model'),
};

const named = Object.entries(LABELS).flatMap(([group, labels]) =>
  Object.entries(labels).flatMap(([id, label]) => (fields.has(id) ? [{ id, group, label }] : [])),
);

/** Every setting of the schema. */
export const PLACES: readonly Place[] = [
  ...named,
  ...[...fields.keys()]
    .filter((key) => !named.some(({ id }) => id === key))
    .map((id) => ({ id, group: UNPLACED, label: id })),
];

export function labelOf(key: string): string {
  return PLACES.find(({ id }) => id === key)?.label ?? key;
}

/** The settings to ask for when a choice is made, by `key=choice`. The choice cannot work without the first. */
export const FOLLOW_UPS: Readonly<Record<string, readonly string[]>> = {
  'provider=http': ['http.baseUrl', 'http.apiKeyEnv', 'model'],
  'provider=command': ['command'],
  'notify=command': ['notifyCommand'],
};
