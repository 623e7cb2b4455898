import { expect, it } from 'vitest';
import { isLocal, shareAddress } from './share-address';

it('prefers the public address to that of the page', () => {
  const page = 'http://localhost:5173/course/#old';
  expect(shareAddress(page, undefined, 'v1.x').href).toBe('http://localhost:5173/course/#v1.x');
  expect(shareAddress(page, 'https://example.org/ls/', 'v1.x').href).toBe('https://example.org/ls/#v1.x');
});

it.each([
  ['http://localhost:5173/', true],
  ['http://127.0.0.1/', true],
  ['http://[::1]/', true],
  ['file:///site/index.html', true],
  ['https://localhost.example.org/', false],
])('knows whether %s is this computer', (address, local) => {
  expect(isLocal(new URL(address))).toBe(local);
});
