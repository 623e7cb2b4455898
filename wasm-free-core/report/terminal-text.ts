/** One line that cannot steer a terminal: control characters become spaces, and every offset is kept. */
export const printable = (text: string): string => text.replace(/[\p{Cc}\u2028\u2029\ufeff]/gu, ' ');

export const shortened = (text: string, length: number): string =>
  text.length > length ? `${text.slice(0, length - 1)}…` : text;

export const field = (name: string, text: string): string => `${name.padEnd(13)} ${text}`;
