import { mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { onFileChanges } from '../../src/system/file-changes.ts';
import { createSandbox } from '../helpers/scene.ts';

test('a folder that was deleted and made again is still watched, though it may get the same inode', async () => {
  const folder = join(createSandbox().home, 'sessions');
  mkdirSync(folder);
  const first = vi.fn();
  onTestFinished(onFileChanges([folder], first));
  rmSync(folder, { recursive: true });
  mkdirSync(folder);
  await expect.poll(() => first.mock.calls.length).toBeGreaterThan(0);

  const second = vi.fn();
  onTestFinished(onFileChanges([folder], second));
  writeFileSync(join(folder, 'record.json'), '{}');
  await expect.poll(() => second.mock.calls.flat()).toContain('record.json');
});
