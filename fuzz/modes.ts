import { emit, FORMATS, type Format } from '../src/cli/emit';
import { documentIn } from '../src/files/decode';
import { compile, formatDiagnostics } from '../wasm-free-core';
import { generatedInput } from '../wasm-free-core/testing/any-input';
import { C_PREAMBLE, randomCFunction } from '../wasm-free-core/testing/c-programs';
import { faultsIn } from '../wasm-free-core/testing/faults';
import { DAMAGED_FILES, documentOf } from './damaged-files';

export interface Outcome {
  /** What became of the input, for the tally. */
  readonly fate: string;
  readonly faults: readonly string[];
}

/** What the command would be given. */
export interface Trial {
  readonly file: string;
  readonly format: Format;
}

export type Mode = (seed: number) => Trial;

/** A hash, so that the format does not go in step with whatever else takes turns by the seed. */
const formatFor = (seed: number): Format => FORMATS[(Math.imul(seed, 0x9e3779b1) >>> 16) % FORMATS.length];

export const MODES = new Map<string, Mode>([
  ...Object.entries(DAMAGED_FILES).map(([reader, damaged]): [string, Mode] => [
    reader,
    (seed) => ({ file: damaged(seed), format: formatFor(seed) }),
  ]),
  ['loops', (seed) => ({ file: documentOf(generatedInput(seed)), format: 'llvm' })],
  [
    'programs',
    (seed) => ({
      file: documentOf({ ...generatedInput(seed), source: C_PREAMBLE + randomCFunction('f', seed) }),
      format: 'llvm',
    }),
  ],
]);

const VERDICTS = { passed: 'verified', skipped: 'not verified', failed: 'wrong' };

export function judge({ file, format }: Trial): Outcome {
  const restored = documentIn(file, '');
  if ('error' in restored) return { fate: 'refused', faults: [] };
  const { document } = restored;
  const compilation = compile(document);
  const { analysis } = compilation;
  const faults = faultsIn(analysis, document);
  formatDiagnostics(analysis.diagnostics, document.source, 'input');
  if (analysis.diagnostics.some(({ severity }) => severity === 'error')) return { fate: 'refused', faults };
  emit(format, { ...compilation, document, site: '' }, () => {});
  const loop = analysis.loops.at(0);
  if (!loop) return { fate: 'without a loop', faults };
  return { fate: loop.status === 'declined' ? 'declined' : VERDICTS[loop.verification.status], faults };
}
