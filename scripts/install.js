// Installs the dependencies if they are missing or differ from the lockfile. It runs before any of them exists.
import { spawnSync } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';

const readJson = (path) => JSON.parse(readFileSync(path, 'utf8'));

function isInstalled([folder, { version, optional }]) {
  const manifest = `${folder}/package.json`;
  // An optional package is a binary for one platform, so most of them are rightly absent.
  return existsSync(manifest) ? readJson(manifest).version === version : optional;
}

const packages = Object.entries(readJson('package-lock.json').packages).filter(([folder]) => folder !== '');

if (!packages.every(isInstalled)) {
  console.log('Installing the dependencies…');
  const verb = existsSync('node_modules') ? 'install --no-save' : 'ci';
  // Through a shell, because npm is a batch file on Windows.
  const { status } = spawnSync(`npm ${verb} --include=dev --no-audit --no-fund`, {
    shell: true,
    stdio: 'inherit',
  });
  process.exitCode = status ?? 1;
}
