import { createSandbox } from '../helpers/scene.ts';
import { openStage } from './open-stage.ts';
import type { RealCli } from './real-cli.ts';

/** Removed when the test ends. */
export function createStage(...clis: RealCli[]) {
  return openStage(createSandbox(), clis);
}
