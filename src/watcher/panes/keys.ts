import { digest } from '../../text/digest.ts';

/** The `tabId` that clients see. */
export function paneKey(serverKey: string, paneId: string): string {
  return `${serverKey}:${paneId}`;
}

/** The `conversationId` that clients see: from the agent's own id, or from whatever stands in for one. */
export function conversationKey(agent: string, ...identity: (string | number)[]): string {
  return digest(24, agent, ...identity);
}
