import { statSync } from 'node:fs';
import { expect, onTestFinished, test, vi } from 'vitest';
import { Log } from '../../src/watcher/log.ts';
import { LiveSettings } from '../../src/watcher/settings.ts';
import { createSandbox } from '../helpers/scene.ts';

/** The file has just been emptied, as by an editor that is about to write it. */
function emptiedSettings() {
  const sandbox = createSandbox();
  sandbox.configure({ maxWidth: 20 });
  const settings = new LiveSettings(sandbox.settingsFile, new Log(sandbox.write('log', ''), false));
  const seen: boolean[] = [];
  settings.on('changed', () => seen.push(settings.values.enabled));
  sandbox.write(sandbox.settingsFile, '');
  vi.useFakeTimers({ now: statSync(sandbox.settingsFile).ctimeMs });
  onTestFinished(() => void vi.useRealTimers());
  settings.refresh();
  return { sandbox, settings, seen };
}

test('the moment in which a save empties the file does not switch generation off', () => {
  const { sandbox, settings, seen } = emptiedSettings();
  sandbox.configure({ maxWidth: 30 });
  vi.runAllTimers();
  expect(settings.values.maxWidth).toBe(30);
  expect(seen).toEqual([true]);
});

test('a file that stays empty switches it off', () => {
  const { settings, seen } = emptiedSettings();
  vi.runAllTimers();
  expect(settings.error).toContain('it is empty');
  expect(seen).toEqual([false]);
});
