import type { RealCli } from '../real-cli.ts';

export default {
  agent: 'pi',
  command: 'pi',
  package: '@earendil-works/pi-coding-agent',
  version: '1.11.0',
  program: '@earendil-works/pi-coding-agent/dist/bundle/cli.js',
  ready: /\[Extensions\]/,
  configure(sandbox, model) {
    const mock = { baseUrl: `${model.url}/v1`, api: 'openai-completions', apiKey: 'dummy', models: [{ id: 'mock' }] };
    sandbox.write('.pi/agent/models.json', JSON.stringify({ providers: { mock } }));
    sandbox.write('.pi/agent/settings.json', JSON.stringify({ defaultProvider: 'mock', defaultModel: 'mock' }));
    return { PI_OFFLINE: '1', PI_TELEMETRY: '0' };
  },
} satisfies RealCli;
