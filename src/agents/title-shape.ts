import type { AgentState } from '../conversation/types.ts';

/** How an agent writes its terminal title under its default settings. Over ssh, that title is all that reaches us. */
export interface TitleShape {
  /**
   * Matches the titles that no other program writes. A multiplexer tests titles with it too, so it keeps to POSIX
   * extended syntax, and has no character beyond ASCII in brackets or before a repetition.
   */
  distinctive: RegExp;
  /** The first that matches says what a title shows. They are data, so that WezTerm's Lua module can read titles too. */
  forms: readonly TitleForm[];
  /** Undefined for a title that the agent cannot have written. */
  read(terminalTitle: string): ShownInTitle | undefined;
}

export interface TitleForm {
  /** Captures `name` and `project`. It keeps to the syntax that src/setup/targets/wezterm/lua-patterns.ts translates. */
  pattern: RegExp;
  state?: AgentState;
}

/** Each field is left out where the title does not tell. Text is raw. */
export interface ShownInTitle {
  /** The conversation's name, whether the agent derived it or the user gave it. */
  name?: string;
  state?: AgentState;
  /** The name of the folder that the agent works in. */
  project?: string;
}

export function shapeOf(distinctive: RegExp, forms: readonly TitleForm[]): TitleShape {
  return {
    distinctive,
    forms,
    read(terminalTitle) {
      const form = forms.find(({ pattern }) => pattern.test(terminalTitle));
      return form && { ...form.pattern.exec(terminalTitle)?.groups, state: form.state };
    },
  };
}
