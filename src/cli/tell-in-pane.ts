/** For a key binding, which has no terminal to print to. */
export async function tellInPane(pane: string, message: string): Promise<void> {
  const { locationsIn, openMultiplexer } = await import('../multiplexers/index.ts');
  const [location] = locationsIn(process.env);
  if (location) await openMultiplexer(location.address)?.notify?.(pane, message);
}
