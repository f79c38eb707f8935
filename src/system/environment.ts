export type Environment = Readonly<Record<string, string | undefined>>;

export function parseAssignments(assignments: readonly string[] = []): Environment | undefined {
  const pairs = assignments.flatMap((assignment) => {
    const equals = assignment.indexOf('=');
    return equals > 0 ? [[assignment.slice(0, equals), assignment.slice(equals + 1)] as const] : [];
  });
  return pairs.length > 0 ? Object.fromEntries(pairs) : undefined;
}
