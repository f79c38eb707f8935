import { existsSync, readFileSync, realpathSync, statSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { causeOf, UserError } from '../errors.ts';
import type { Profile } from '../settings/schema.ts';
import { foldersUpFrom, repositoryRootOf } from '../system/files.ts';
import { homeFolder, settingsFile } from '../system/paths.ts';

const PROJECT_FILE = '.alera-titles/instructions.md';
/** Linux takes at most 128 KiB in one argument. */
const LARGEST_FILE = 100 * 1024;

/** The profile's instructions, then the project's. */
export function instructionsFor(profile: Profile, cwd: string): string {
  const own = profile.instructionsFile?.replace(/^~(?=\/)/, () => homeFolder());
  const files = [
    own && resolve(dirname(settingsFile()), own),
    profile.projectInstructions !== false && projectFile(cwd),
  ];
  const texts = [profile.instructions, ...files.map((file) => (file ? readInstructions(file) : undefined))];
  return texts
    .map((text) => text?.trim())
    .filter(Boolean)
    .join('\n\n');
}

/** The search ends at the repository's root: a folder above it, such as /tmp, may be anyone's. */
function projectFile(cwd: string): string | undefined {
  const folders = foldersUpFrom(cwd);
  const root = repositoryRootOf(cwd) ?? cwd;
  const searched = folders.slice(0, folders.indexOf(root) + 1);
  const file = searched.map((folder) => join(folder, PROJECT_FILE)).find((path) => existsSync(path));
  if (!file) return undefined;
  // Git stores links, so a cloned repository could point at the user's keys.
  const target = realpathSync(file);
  if (target.startsWith(join(realpathSync(root), '/')) && target.endsWith('.md')) return file;
  throw new UserError(
    `${file} is a link, and not to a Markdown file of the project; use the profile's instructionsFile`,
  );
}

function readInstructions(file: string): string {
  try {
    const stats = statSync(file);
    if (!stats.isFile()) throw new UserError('it is not a file');
    if (stats.size > LARGEST_FILE) throw new UserError(`it is larger than ${LARGEST_FILE / 1024} KiB`);
    const text = new TextDecoder().decode(readFileSync(file));
    if (text.includes('\0')) throw new UserError('it is not UTF-8 text; save it as UTF-8');
    return text.replaceAll('\r\n', '\n');
  } catch (error) {
    throw new UserError(`cannot read the instructions in ${file}: ${causeOf(error)}`);
  }
}
