import type { Model } from '../model.ts';
import type { RealCli } from '../real-cli.ts';

export function providerAt(model: Model) {
  const options = { baseURL: `${model.url}/v1`, apiKey: 'dummy' };
  return { npm: '@ai-sdk/openai-compatible', options, models: { mock: { name: 'Stand-in' } } };
}

export function configFor(model: Model) {
  return {
    model: 'mock/mock',
    autoupdate: false,
    enabled_providers: ['mock', 'other'],
    permission: { bash: 'ask' },
    provider: { mock: providerAt(model) },
  };
}

export default {
  agent: 'opencode',
  command: 'opencode',
  package: 'opencode-ai',
  version: '1.19.5',
  program: `opencode-${process.platform}-${process.arch}/bin/opencode`,
  ready: /Stand-in/,
  configure(sandbox, model) {
    sandbox.write('.config/opencode/opencode.json', JSON.stringify(configFor(model)));
    return { OPENCODE_DISABLE_AUTOUPDATE: '1', OPENCODE_DISABLE_MODELS_FETCH: '1', npm_config_offline: 'true' };
  },
} satisfies RealCli;
