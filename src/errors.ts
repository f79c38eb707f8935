/** A failure whose message is meant for people. It never holds a prompt, pane text, title or native id. */
export class UserError extends Error {}

/** A program took too long, so asking again may well work. */
export class NoAnswerError extends UserError {}

/** Asking again cannot help, as with a server that is too old. */
export class LastingError extends UserError {}

const SYSTEM_CAUSES: Record<string, string> = {
  EACCES: 'permission denied',
  EDQUOT: 'the disk quota is used up',
  EEXIST: 'a file is in the way',
  EISDIR: 'it is a folder',
  ELOOP: 'its symbolic links form a loop',
  ENOENT: 'no such file or folder',
  ENOSPC: 'the disk is full',
  ENOTDIR: 'part of the path is not a folder',
  EPERM: 'permission denied',
  EROFS: 'the file system is read-only',
};

export function errorCode(error: unknown): string | undefined {
  const code = (error as { code?: unknown } | undefined)?.code;
  return typeof code === 'string' ? code : undefined;
}

/** A cause that is safe to log or send. Other people's messages may quote their input, so they are left out. */
export function causeOf(error: unknown): string {
  if (error instanceof UserError) return error.message;
  const code = errorCode(error);
  if (code) return SYSTEM_CAUSES[code] ?? code;
  if (!(error instanceof Error)) return 'unexpected error';
  const frame = /^ {4}at (?:async )?([\w.$#]+) \(/m.exec(error.stack?.slice(String(error).length) ?? '');
  return `unexpected ${error.name}${frame ? ` in ${frame[1]}` : ''}`;
}
