import type { RealCli } from '../real-cli.ts';

export default {
  agent: 'gemini',
  command: 'gemini',
  package: '@google/gemini-cli',
  version: '0.72.0',
  program: '@google/gemini-cli/bundle/gemini.js',
  ready: /Type your message/,
  configure(sandbox, model) {
    const settings = {
      security: { auth: { selectedType: 'gemini-api-key' } },
      privacy: { usageStatisticsEnabled: false },
      general: { enableAutoUpdate: false, enableAutoUpdateNotification: false },
      // With a model named, Gemini asks no router for one.
      model: { name: 'flash' },
    };
    sandbox.write('.gemini/settings.json', JSON.stringify(settings));
    sandbox.write('.gemini/trustedFolders.json', JSON.stringify({ [sandbox.project]: 'TRUST_FOLDER' }));
    sandbox.write('.gemini/.env', `GEMINI_API_KEY=dummy-key\nGOOGLE_GEMINI_BASE_URL=${model.url}\n`);
    return {};
  },
} satisfies RealCli;
