// Amounts are written as the dealer announces them, whatever the browser's language.

const formats = new Map();

/** Cents as "$1,250.50". `trim` drops ".00"; `sign` marks a gain. */
export function money(cents, currency, { trim = false, sign = false } = {}) {
  const digits = trim && cents % 100 === 0 ? 0 : 2;
  const key = `${currency} ${digits}`;
  if (!formats.has(key)) {
    const style = currency ? { style: "currency", currency } : {};
    const places = { minimumFractionDigits: digits, maximumFractionDigits: digits };
    formats.set(key, new Intl.NumberFormat("en-US", { ...style, ...places }));
  }
  const mark = cents < 0 ? "−" : sign && cents > 0 ? "+" : "";
  return mark + formats.get(key).format(Math.abs(cents) / 100);
}

export const amount = (cents) => money(cents, null, { trim: true });

export function limits({ minimum_cents: least, maximum_cents: most }) {
  return least === most ? amount(least) : `${amount(least)}–${amount(most)}`;
}

export const percent = (fraction, digits = 1) =>
  `${(100 * fraction).toFixed(digits)}%`.replace("-", "−");
export const capital = (text) => (text ? text[0].toUpperCase() + text.slice(1) : "");
export const words = (key) => capital(key.replaceAll("_", " "));
export const sentence = (text) => capital(text) + (/[.!?]$/.test(text) ? "" : ".");
export const tone = (cents) => (cents > 0 ? "win" : cents < 0 ? "loss" : "push");
export const sum = (numbers) => numbers.reduce((total, number) => total + number, 0);
export const plural = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;

export function when(time) {
  const date = new Date(time);
  const year = date.getFullYear() === new Date().getFullYear() ? undefined : "numeric";
  const parts = { year, month: "short", day: "numeric", hour: "numeric", minute: "2-digit" };
  return date.toLocaleString(undefined, parts);
}
