import type { RealCli } from '../real-cli.ts';

export default {
  agent: 'qwen',
  command: 'qwen',
  package: '@qwen-code/qwen-code',
  version: '0.24.4',
  program: '@qwen-code/qwen-code/cli-entry.js',
  ready: /Type your message/,
  configure(sandbox, model) {
    const settings = {
      security: { auth: { selectedType: 'openai', apiKey: 'dummy-key', baseUrl: `${model.url}/v1` } },
      model: { name: 'stand-in' },
      privacy: { usageStatisticsEnabled: false },
      general: { enableAutoUpdate: false },
      permissions: { allow: ['agent'] },
      tools: { approvalMode: 'default' },
      // Its own side requests would take the answers that a test has lined up.
      memory: { enableManagedAutoMemory: false, enableManagedAutoDream: false },
      ui: { enableFollowupSuggestions: false },
    };
    sandbox.write('.qwen/settings.json', JSON.stringify(settings));
    return {};
  },
} satisfies RealCli;
