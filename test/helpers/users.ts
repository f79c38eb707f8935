import { spawnSync } from 'node:child_process';

export const NOBODY = 65534;
export const canBeNobody =
  process.geteuid?.() === 0 && spawnSync(process.execPath, ['-v'], { uid: NOBODY, gid: NOBODY }).status === 0;
