import { loadYoga, type Yoga } from 'yoga-layout/load';

let yoga: Yoga;

/** The build gives Ink this module for `yoga-layout`, whose top-level await CommonJS cannot have. Call it before Ink loads. */
export async function prepareYoga(): Promise<void> {
  yoga = await loadYoga();
}

export { yoga as default };
