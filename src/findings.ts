/** One result of `doctor`. It holds no title, prompt, pane text, window name or key. */
export interface Finding {
  /** `problem`: titles are missing or hidden because of it. `note`: it may explain a surprise. */
  level: 'ok' | 'note' | 'problem';
  subject: string;
  message: string;
  /** The step that mends it. */
  fix?: string;
}

export function ok(subject: string, message: string): Finding {
  return { level: 'ok', subject, message };
}

export function note(subject: string, message: string, fix?: string): Finding {
  return { level: 'note', subject, message, fix };
}

export function problem(subject: string, message: string, fix: string): Finding {
  return { level: 'problem', subject, message, fix };
}

export function run(command: string): string {
  return `Run \`alera-titles ${command}\``;
}

export function ago(time: number): string {
  const minutes = Math.round((Date.now() - time) / 60_000);
  if (minutes < 1) return 'just now';
  return minutes < 120 ? `${minutes} min ago` : `${Math.round(minutes / 60)} h ago`;
}

/** The subject of the finding that names our keys, which `setup` prints too. */
export const KEYS_SUBJECT = 'keys';
