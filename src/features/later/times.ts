const DAY_HOURS = 24;

export const TIME_OF_DAY = /^([01]?[0-9]|2[0-3]):[0-5][0-9]$/;

/** The next moment at which the local clock shows "HH:MM". From 1 to 12, a 12-hour clock counts too. */
export function nextTime(at: string, now: number): number {
  const [hour = 0, minute = 0] = at.split(":").map(Number);
  const hours = hour >= 1 && hour <= 12 ? [hour, (hour + 12) % DAY_HOURS] : [hour];
  const moments = hours
    .flatMap((one) => [one, one + DAY_HOURS])
    .map((one) => new Date(now).setHours(one, minute, 0, 0));
  return Math.min(...moments.filter((moment) => moment > now));
}

export const timeOfDay = (date: number): string =>
  new Date(date).toTimeString().slice(0, 5).replace(/^0/, "");

export const isSameDay = (a: number, b: number): boolean =>
  new Date(a).toDateString() === new Date(b).toDateString();

/** "1 hour, 30 minutes", to the second. */
export function lengthOf(ms: number, locale: string): string {
  const seconds = Math.max(1, Math.round(ms / 1000));
  const amounts = {
    hour: Math.floor(seconds / 3600),
    minute: Math.floor(seconds / 60) % 60,
    second: seconds % 60,
  };
  const parts = Object.entries(amounts)
    .filter(([, amount]) => amount > 0)
    .map(([unit, amount]) => amount.toLocaleString(locale, { style: "unit", unit, unitDisplay: "long" }));
  return new Intl.ListFormat(locale).format(parts);
}
