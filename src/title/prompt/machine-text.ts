/** The shapes of text that agents put into a prompt by themselves. */

const MACHINE_TAG = String.raw`(?:[a-z]+[_-](?:notification|reminder)|(?:local-command|bash|ide|hook|user-prompt-submit|user_shell)[_-][a-z_-]+|environment_context|user_instructions|session_context|teammate-message|turn_aborted)`;

export const MACHINE_BLOCK = new RegExp(String.raw`^[ \t]*<(${MACHINE_TAG})(?: [^<>\n]*)?>[^]*?</\1>`, 'gm');

export const MACHINE_START = new RegExp(
  String.raw`^(?:<${MACHINE_TAG}[ >]|\[Request interrupted|\[SYSTEM\b|This session is being continued from|Caveat: The messages below|System: Please continue|Stop hook feedback:)`,
);
