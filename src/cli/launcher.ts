/**
 * What `loopstage` starts. It runs each script of the built command with V8's bytecode from the build, which spares
 * the parsing and compiling. A Node that has no cache of its own, or rejects it, compiles the script as usual.
 */
import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setFlagsFromString } from 'node:v8';
import { Script } from 'node:vm';
import type { main } from './main';

/** V8's own check does not tell apart two builds of Node that share its version. */
const CACHES = join(__dirname, `cache-${process.version}-${process.platform}-${process.arch}`);

/** Most runs are too short to repay the optimising compiler, or a collector that works ahead. */
const FLAGS = ['--no-turbo-inlining', '--no-baseline-batch-compilation', '--no-allocation-site-pretenuring'];
/** Later versions have a quick middle tier, and decide when they start how they will collect. */
const FLAGS_OF_V8_11 = [
  '--interrupt-budget=500000',
  '--interrupt-budget-for-feedback-allocation=3000',
  '--no-incremental-marking',
];

// A cache is accepted only under the flags that it was made with, so they come first.
for (const flag of process.versions.v8.startsWith('11.') ? [...FLAGS, ...FLAGS_OF_V8_11] : FLAGS)
  setFlagsFromString(flag);

const loaded = new Map<string, { script: Script; exports: object }>();

function load(name: string): unknown {
  // eslint-disable-next-line @typescript-eslint/no-require-imports -- one of Node's own modules
  if (!name.startsWith('./')) return require(name);
  const known = loaded.get(name);
  if (known) return known.exports;
  const [filename, cache] = [join(__dirname, name), join(CACHES, `${name}.bin`)];
  const script = new Script(
    `(function (exports, require, __filename, __dirname) {${readFileSync(filename, 'utf8')}\n})`,
    { filename, cachedData: existsSync(cache) ? readFileSync(cache) : undefined },
  );
  const exports = {};
  loaded.set(name, { script, exports });
  (script.runInThisContext() as (...given: unknown[]) => void)(exports, load, filename, __dirname);
  return exports;
}

/** For the build, which calls it after a run. It keeps whatever has been compiled so far. */
export function saveCaches(): void {
  mkdirSync(CACHES, { recursive: true });
  for (const [name, { script }] of loaded)
    writeFileSync(join(CACHES, `${name}.bin`), script.createCachedData());
}

void (load('./command.js') as { main: typeof main }).main();
