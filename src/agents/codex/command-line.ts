const TAKES_A_VALUE =
  /^(-[cmpsCai]|--(config|model|profile|sandbox|cd|ask-for-approval|image|enable|disable|add-dir|local-provider))$/;

/** The words after the program that are no options. The first may be a command, such as `resume`. */
export function operandsIn(argv: readonly string[]): string[] {
  const args = argv.slice(argv.findIndex((argument) => /(^|\/)codex[^/]*$/.test(argument)) + 1);
  return args.filter((argument, index) => !argument.startsWith('-') && !TAKES_A_VALUE.test(args[index - 1] ?? ''));
}

/** The id in `codex resume ID`. */
export function resumedId(argv: readonly string[]): string | undefined {
  const [command, id = ''] = operandsIn(argv);
  return command === 'resume' && /^[\da-f-]{36}$/.test(id) ? id : undefined;
}

/** True where Codex opens its interface and waits. With a prompt, its hooks report at once. */
export function waitsForInput(argv: readonly string[]): boolean {
  const [command] = operandsIn(argv);
  return command === undefined || command === 'resume' || command === 'fork';
}
