import { createHash } from 'node:crypto';

/** A short opaque key, safe as a file name, from which the parts cannot be read back. */
export function digest(length: number, ...parts: (string | number)[]): string {
  return createHash('sha256').update(parts.join('\0')).digest('hex').slice(0, length);
}

/** The `tabId` that clients see. */
export function paneKey(serverKey: string, paneId: string): string {
  return `${serverKey}:${paneId}`;
}

/** The `conversationId` that clients see: from the agent's own id, or from whatever stands in for one. */
export function conversationKey(agent: string, ...identity: (string | number)[]): string {
  return digest(24, agent, ...identity);
}
