import {
  type Analysis,
  type Compilation,
  type Document,
  assemblyFile,
  encodeLink,
  savedSchedulesOf,
  toDot,
  toLatex,
  toReport,
  toSummary,
  toTableSvg,
  writeReportJson,
} from '../../wasm-free-core';

/** The first is the default. */
export const FORMATS = ['summary', 'json', 'llvm', 'dot', 'link', 'asm', 'svg', 'latex'] as const;
export type Format = (typeof FORMATS)[number];

interface Outcome {
  readonly analysis: Analysis;
  readonly document: Document;
  readonly site: string;
  readonly whatIfs: Compilation['whatIfs'];
  readonly assembly: Compilation['assembly'];
  readonly pipelinedListing: Compilation['pipelinedListing'];
}

function assemblyText({ analysis, assembly, pipelinedListing }: Outcome): string {
  const listing = analysis.loops.map(({ id }) => pipelinedListing(id)).at(0);
  if (!listing) return assemblyFile(analysis, assembly);
  return listing.kind === 'written'
    ? listing.text
    : `; The schedule cannot be written as a listing: ${listing.reason}.\n`;
}

const TEXTS: Record<Exclude<Format, 'json'>, (outcome: Outcome) => string> = {
  summary: ({ analysis, document, whatIfs }) => toSummary(analysis, document.source, whatIfs),
  llvm: ({ analysis }) => analysis.llvm,
  dot: ({ analysis: { loops, machine } }) =>
    loops.flatMap((loop) => (loop.status !== 'declined' && machine ? [toDot(loop, machine)] : [])).join('\n'),
  asm: assemblyText,
  svg: ({ analysis: { loops, machine } }) => toTableSvg(loops, machine),
  latex: ({ analysis: { loops, machine } }) => toLatex(loops, machine),
  link: ({ analysis, document, site }) =>
    `${site}#${encodeLink({ ...document, schedules: savedSchedulesOf(analysis) })}\n`,
};

type Write = (text: string) => void;

export const emitReport = (analysis: Analysis, write: Write): void =>
  writeReportJson(toReport(analysis), write);

export function emit(format: Format, outcome: Outcome, write: Write): void {
  if (format === 'json') emitReport(outcome.analysis, write);
  else write(TEXTS[format](outcome));
}
