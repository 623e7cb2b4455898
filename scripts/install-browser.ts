// Installs Chromium for the browser tests, unless the machine has a Chromium or a Chrome.
import { spawnSync } from 'node:child_process';
import { findBrowser } from './find-browser';

const sudo = process.getuid?.() === 0 ? '' : 'sudo ';

const INSTALLERS = [
  'npx playwright install --no-shell chromium',
  ...(process.platform === 'linux'
    ? [`${sudo}apt-get update; ${sudo}env DEBIAN_FRONTEND=noninteractive apt-get install -y chromium`]
    : []),
];

let browser = findBrowser();
for (const command of INSTALLERS) {
  if (browser) break;
  console.log(`No working Chromium or Chrome was found. Trying: ${command}`);
  spawnSync(command, { shell: true, stdio: 'inherit' });
  browser = findBrowser();
}

if (browser) {
  console.log(`The browser tests use ${browser}`);
} else {
  console.error('Chromium could not be installed. Install it or Chrome, or set CHROMIUM_PATH to one.');
  process.exitCode = 1;
}
