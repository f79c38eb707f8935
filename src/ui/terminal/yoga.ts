import { loadYoga, type Yoga } from 'yoga-layout/load';

let yoga: Yoga;

/** Call this before Ink loads. The build gives Ink this module in place of `yoga-layout`; see scripts/patches.ts. */
export async function prepareYoga(): Promise<void> {
  yoga = await loadYoga();
}

export { yoga as default };
