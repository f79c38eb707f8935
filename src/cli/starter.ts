import { fail } from './fail.ts';
import { startForHook } from './on-demand.ts';
import { checkSurroundings } from './surroundings.ts';

checkSurroundings('watch').then(startForHook).catch(fail);
