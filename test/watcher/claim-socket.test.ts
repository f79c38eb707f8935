import { readdirSync, readFileSync, renameSync } from 'node:fs';
import { dirname } from 'node:path';
import { expect, test, vi } from 'vitest';
import { connect } from '../../src/protocol/client.ts';
import { claimSocket } from '../../src/watcher/rpc/listen.ts';
import { createSandbox } from '../helpers/scene.ts';

vi.mock('../../src/protocol/client.ts', { spy: true });

test('a watcher that broke a stale lock together with another leaves the socket to the faster one', async () => {
  const sandbox = createSandbox();
  const path = sandbox.write('claims/socket', 'dead');
  // The other takes the path just after this one has found nobody there.
  vi.mocked(connect).mockImplementationOnce(async () => void renameSync(sandbox.write('rival', 'taken'), path));
  expect(await claimSocket(path, () => undefined)).toBeUndefined();
  expect(readFileSync(path, 'utf8')).toBe('taken');
  expect(readdirSync(dirname(path))).toEqual(['socket']);
});
