/** The site's public address, where one is configured, or else the page's own, with a document's fragment. */
export function shareAddress(page: string, publicAddress: string | undefined, fragment: string): URL {
  const url = new URL(publicAddress || page, page);
  url.hash = fragment;
  return url;
}

/** Whether the address means something else, or nothing, on anyone else's computer. */
export const isLocal = ({ protocol, hostname }: URL): boolean =>
  protocol === 'file:' || /^(?:(?:.+\.)?localhost|127(?:\.\d+){3}|0\.0\.0\.0|\[::1?\])$/.test(hostname);
