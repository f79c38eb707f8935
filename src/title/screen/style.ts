/** What the caller knows of the program on a screen. The agents' adapters supply it. */
export interface ScreenStyle {
  /** The names that start the agent from a shell. Empty where no agent runs. */
  commands: readonly string[];
  /** The name before the version number in the agent's start-up banner. */
  banner?: string;
  habits: readonly { furniture?: RegExp; aside?: RegExp; messageMark?: RegExp; slowStart?: string }[];
}
