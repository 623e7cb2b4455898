import { type Command, CommanderError } from 'commander';
import {
  type Analysis,
  type LocatedDiagnostic,
  type LoopAnalysis,
  LANGUAGES,
  compile,
  formatDiagnostics,
  positionsIn,
} from '../../wasm-free-core';
import { CannotServe } from './cannot-serve';
import { emit, emitReport } from './emit';
import { BadFile, type ByteSource, loadDocument, nameOfInput } from './load';
import { type Flags, defineCommand, flagsOf } from './options';

export interface Streams {
  readonly stdin: ByteSource;
  out(text: string): void;
  err(text: string): void;
}

const EXIT = { done: 0, badInput: 1, badUsage: 2, failedVerification: 3 } as const;

interface Subcommand {
  define(): Command;
  run(command: Command, streams: Streams): Promise<unknown>;
}

const SUBCOMMANDS = new Map<string, () => Promise<Subcommand>>([
  [
    'check',
    () => import('./check').then(({ defineCheck, runCheck }) => ({ define: defineCheck, run: runCheck })),
  ],
  [
    'serve',
    () => import('./serve').then(({ defineServe, runServe }) => ({ define: defineServe, run: runServe })),
  ],
]);

/** Returns the exit status. */
export async function runCommand(args: readonly string[], streams: Streams): Promise<number> {
  const subcommand = await SUBCOMMANDS.get(args[0])?.();
  const command = (subcommand?.define() ?? defineCommand())
    .exitOverride()
    .configureOutput({ writeOut: streams.out, writeErr: streams.err });
  try {
    command.parse(args.slice(subcommand ? 1 : 0), { from: 'user' });
    if (!subcommand) return await run(command.args[0], flagsOf(command), streams);
    await subcommand.run(command, streams);
    return EXIT.done;
  } catch (error) {
    if (error instanceof CommanderError) return error.exitCode === 0 ? EXIT.done : EXIT.badUsage;
    if (error instanceof CannotServe) {
      streams.err(`error: ${error.message}\n`);
      return EXIT.badInput;
    }
    if (!(error instanceof BadFile)) throw error;
    const { diagnostics, text, fileName } = error;
    streams.err(formatDiagnostics(diagnostics, text, fileName));
    if (flagsOf(command).emit === 'json')
      emitReport({ language: LANGUAGES[0], diagnostics, passes: [], loops: [], llvm: '' }, streams.out);
    return EXIT.badInput;
  }
}

async function run(file: string, flags: Flags, streams: Streams): Promise<number> {
  const document = await loadDocument(file, flags, streams.stdin);
  const compilation = compile(document, () => process.uptime() * 1000);
  const { analysis } = compilation;
  const tell = (diagnostics: readonly LocatedDiagnostic[]): void =>
    streams.err(formatDiagnostics(diagnostics, document.source, nameOfInput(file)));

  tell(analysis.diagnostics);
  if (analysis.diagnostics.some(({ severity }) => severity === 'error')) {
    if (flags.emit === 'json') emitReport(analysis, streams.out);
    return EXIT.badInput;
  }

  const loops = analysis.loops.filter(({ id, header }) => [undefined, id, header].includes(flags.loop));
  if (flags.loop !== undefined && loops.length === 0) {
    const known = analysis.loops.map(({ id }) => id).join(', ') || 'none';
    streams.err(`error: there is no loop '${flags.loop}'. The loops are: ${known}.\n`);
    return EXIT.badUsage;
  }
  const damage = damageIn(analysis, document.source);
  tell(damage);
  // The summary tells the fate of each loop itself.
  if (flags.emit !== 'summary') tell(setbacks(loops, document.source, flags));

  // The module and a link hold every loop, whichever one is asked for.
  const shown: Analysis = flags.emit === 'link' ? analysis : { ...analysis, loops };
  const view = flags.loop === undefined ? document.view : { loop: loops[0].id };
  emit(
    flags.emit,
    {
      analysis: shown,
      document: { ...document, view },
      site: flags.site,
      whatIfs: (loop) => compilation.whatIfs(loop),
      assembly: (loop) => compilation.assembly(loop),
      pipelinedListing: (loop) => compilation.pipelinedListing(loop),
    },
    streams.out,
  );
  return damage.length > 0 || analysis.loops.some(failedVerification) ? EXIT.failedVerification : EXIT.done;
}

const failedVerification = (loop: LoopAnalysis): boolean =>
  loop.status !== 'declined' && loop.verification.status === 'failed';

function damageIn({ passes }: Analysis, source: string): LocatedDiagnostic[] {
  return passes.flatMap(({ name, check }): LocatedDiagnostic[] => {
    if (!check?.failed) return [];
    const { span = { start: 0, end: 0 } } = check;
    const message = `after ${name}, the ${check.failed === 'verifier' ? 'IR verifier' : 'equivalence check'} fails: ${check.message}`;
    return [
      { severity: 'error', code: 'damaged-by-pass', message, span, ...positionsIn(source)(span.start) },
    ];
  });
}

/** A loop that was declined or came out wrong must not pass unnoticed in output that has no room to say so. */
function setbacks(
  loops: readonly LoopAnalysis[],
  source: string,
  { emit: format }: Flags,
): LocatedDiagnostic[] {
  const positionOf = positionsIn(source);
  return loops.flatMap((loop): LocatedDiagnostic[] => {
    if (loop.status === 'declined' ? format === 'json' : !failedVerification(loop)) return [];
    const span = (loop.status === 'declined' ? loop.culprit : undefined) ?? loop.span ?? { start: 0, end: 0 };
    const place = { span, ...positionOf(span.start) };
    if (loop.status === 'declined')
      return [
        { ...place, severity: 'note', code: 'declined', message: `${loop.id} was declined: ${loop.reason}` },
      ];
    const message = `${loop.id} failed verification: ${loop.verification.reason}`;
    return [{ ...place, severity: 'error', code: 'failed-verification', message }];
  });
}
