/** The engine's keys are in snake case. */
export function camelCased(reply: unknown): unknown {
  if (Array.isArray(reply)) return reply.map(camelCased);
  if (reply === null || typeof reply !== "object") return reply;
  const camelCase = (key: string) => key.replace(/_(.)/g, (_, letter: string) => letter.toUpperCase());
  return Object.fromEntries(Object.entries(reply).map(([key, value]) => [camelCase(key), camelCased(value)]));
}
