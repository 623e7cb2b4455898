/** Local storage may be full or forbidden. What it refuses is then kept until the page closes. */
const refused = new Map<string, string>();

export function readStored(key: string): string | undefined {
  try {
    return refused.get(key) ?? localStorage.getItem(`loopstage.${key}`) ?? undefined;
  } catch {
    return undefined;
  }
}

export function store(key: string, value: string): void {
  try {
    localStorage.setItem(`loopstage.${key}`, value);
    refused.delete(key);
  } catch {
    refused.set(key, value);
  }
}
