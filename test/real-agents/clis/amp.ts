import type { RealCli } from '../real-cli.ts';

/** A conversation needs Amp's own service, so only its plugin runtime can be run. */
export default {
  agent: 'amp',
  command: 'amp',
  package: '@ampcode/cli',
  version: '0.0.1790142911-g7618fb',
  program: `@ampcode/cli-${process.platform}-${process.arch}/amp`,
  ready: /./,
  configure(sandbox, model) {
    sandbox.write('.config/amp/settings.json', JSON.stringify({ 'amp.updates.mode': 'disabled' }));
    return { AMP_API_KEY: 'dummy', AMP_URL: model.url, AMP_SKIP_UPDATE_CHECK: '1' };
  },
} satisfies RealCli;
