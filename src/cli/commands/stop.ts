import { rmSync, writeFileSync } from 'node:fs';
import { connect } from '../../protocol/client.ts';
import { makePrivateFolder, statePaths } from '../../system/paths.ts';

export async function stop(): Promise<void> {
  const { folder, stopped, inbox } = statePaths();
  makePrivateFolder(folder);
  writeFileSync(stopped, '', { mode: 0o600 });
  const watcher = await connect();
  await watcher?.stopWatcher();
  // Events in the inbox hold unredacted text, and no watcher will now handle and remove them.
  rmSync(inbox, { recursive: true, force: true });
  const outcome = watcher ? 'Stopped.' : 'No watcher was running.';
  console.log(`${outcome} Hooks do nothing until the next \`watch\` or \`setup\`.`);
}
