export type JsonObject = Record<string, unknown>;

export function isObject(value: unknown): value is JsonObject {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

/** The value if it is a string with something in it. */
export function textOf(value: unknown): string | undefined {
  return typeof value === 'string' && value !== '' ? value : undefined;
}

/** Undefined for anything but a JSON object. The parser's own error is dropped, since it quotes its input. */
export function parseObject(text: string): JsonObject | undefined {
  try {
    const value: unknown = JSON.parse(text);
    return isObject(value) ? value : undefined;
  } catch {
    return undefined;
  }
}

/** The object at this path in an agent's settings; empty where there is none. */
export function section(settings: unknown, ...path: string[]): JsonObject {
  const value = path.reduce((outer, key) => (isObject(outer) ? outer[key] : undefined), settings);
  return isObject(value) ? value : {};
}
