/** Such as `now`, `5m` or `3d`. It shows no seconds, so that a screen need not be redrawn every second. */
export function age(milliseconds: number, mostDays = Infinity): string {
  const minutes = Math.floor(milliseconds / 60_000);
  if (minutes < 1) return 'now';
  if (minutes < 60) return `${minutes}m`;
  return minutes < 1440 ? `${Math.floor(minutes / 60)}h` : `${Math.min(mostDays, Math.floor(minutes / 1440))}d`;
}
