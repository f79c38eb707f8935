import type { RealCli } from '../real-cli.ts';

export default {
  agent: 'copilot',
  command: 'copilot',
  package: '@github/copilot',
  version: '1.0.102',
  program: '@github/copilot/npm-loader.js',
  ready: /\/ commands/,
  configure(sandbox, model) {
    sandbox.write('.copilot/config.json', JSON.stringify({ trustedFolders: [sandbox.project] }));
    return {
      COPILOT_OFFLINE: 'true',
      COPILOT_AUTO_UPDATE: 'false',
      COPILOT_PROVIDER_BASE_URL: `${model.url}/v1`,
      COPILOT_PROVIDER_API_KEY: 'dummy-key',
      COPILOT_MODEL: 'stand-in',
    };
  },
} satisfies RealCli;
