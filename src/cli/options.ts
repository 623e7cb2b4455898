import { Command, InvalidArgumentError, Option } from 'commander';
import { version } from '../../package.json';
import {
  DEFAULT_EFFORT,
  DEFAULT_TARGET,
  type DroppedEdge,
  EXPANDERS,
  HARDWARE_LOOP_MODES,
  IR_PASSES,
  LIMITS,
  MISTAKES,
  type Mistake,
  type Options,
  SCHEDULERS,
  TARGET_IDS,
  isTargetId,
} from '../../wasm-free-core';
import { FORMATS, type Format } from './emit';

/** What the user typed. An option that is absent leaves a saved document's choice, or the engine's default. */
export interface Flags extends Options {
  readonly target?: string;
  readonly loop?: string;
  readonly emit: Format;
  readonly site: string;
}

/** Where `npm start` and `loopstage serve` serve the page. */
export const LOCAL_PORT = 5173;
const LOCAL_SITE = `http://127.0.0.1:${LOCAL_PORT}/`;

const PASS_NAMES = IR_PASSES.map(({ name }) => name);

function parseTarget(text: string): string {
  if (isTargetId(text) || /[./\\]/.test(text)) return text;
  throw new InvalidArgumentError(
    `Allowed choices are ${TARGET_IDS.join(', ')}, or the path of a machine file.`,
  );
}

function parseIi(text: string): number {
  if (/^\d+$/.test(text) && Number(text) >= 1 && Number(text) <= LIMITS.cycles) return Number(text);
  throw new InvalidArgumentError(`It must be a whole number from 1 to the limit of ${LIMITS.cycles}.`);
}

function parseCopies(text: string): number {
  if (/^\d+$/.test(text) && Number(text) >= 2 && Number(text) <= LIMITS.unroll) return Number(text);
  throw new InvalidArgumentError(`It must be a whole number from 2 to the limit of ${LIMITS.unroll}.`);
}

function parseEffort(text: string): number {
  if (/^\d+(e\d+)?$/.test(text) && Number.isSafeInteger(Number(text))) return Number(text);
  throw new InvalidArgumentError('It must be a whole number of steps, such as 5000000 or 5e6.');
}

const parseOrder = (text: string): Options['order'] =>
  text === 'source' ? text : text.split(',').map((id) => id.trim());

function parsePasses(text: string): string[] {
  const names = text.split(',').map((name) => name.trim());
  if (names.every((name) => PASS_NAMES.includes(name))) return names;
  throw new InvalidArgumentError(`Allowed choices are ${PASS_NAMES.join(', ')}.`);
}

function parseMistake(text: string, earlier: readonly Mistake[] = []): Mistake[] {
  const mistake = MISTAKES.find((name) => name === text);
  if (mistake) return [...earlier, mistake];
  throw new InvalidArgumentError(`Allowed choices are ${MISTAKES.join(', ')}.`);
}

function parseEdge(text: string, earlier: readonly DroppedEdge[] = []): DroppedEdge[] {
  const [, from, to, distance] = /^([^,]+),([^,]+)(?:,(\d{1,9}))?$/.exec(text) ?? [];
  if (!from)
    throw new InvalidArgumentError('It must be FROM,TO or FROM,TO,DISTANCE, with the ids of two operations.');
  return [...earlier, { from: from.trim(), to: to.trim(), ...(distance && { distance: Number(distance) }) }];
}

type Mapping = NonNullable<Options['mnemonics']>;

function parseMapping(text: string, earlier: Mapping = []): Mapping {
  const [, mnemonic, className] = /^\s*(\S+?)\s*=\s*([^=\s]+)\s*$/.exec(text) ?? [];
  if (!mnemonic) throw new InvalidArgumentError('It must be NAME=CLASS, such as mac=mul.');
  return [...earlier, [mnemonic.toLowerCase(), className]];
}

function parseSite(text: string): string {
  if (!URL.canParse(text) || !/^(https?|file):/i.test(text))
    throw new InvalidArgumentError('It must be an address such as https://example.org/loopstage/.');
  return new URL(text).href.replace(/#.*/, '');
}

const choice = (flags: string, description: string, choices: readonly string[]): Option =>
  new Option(flags, `${description}; the first is the default`).choices(choices);

export const defineCommand = (): Command =>
  new Command('loopstage')
    .description('Turns the innermost loops of a file into software pipelines, and checks the result.')
    .argument('<file>', 'C, LLVM IR, a listing, a DOT graph, a saved document or a link; - is standard input')
    .option(
      '--target <id|file.json>',
      `${TARGET_IDS.join(', ')}, or a machine file (default: ${DEFAULT_TARGET})`,
      parseTarget,
    )
    .option('--function <name>', 'work on this function only')
    .option('--loop <header>', 'show this loop only; a link opens at it')
    .addOption(choice('--scheduler <name>', 'how to find a schedule', SCHEDULERS))
    .addOption(choice('--expander <name>', 'how to turn the schedule into code', EXPANDERS))
    .option('--ii <n>', 'try this initiation interval only', parseIi)
    .option('--effort <n>', `the exact search's budget, in steps (default: ${DEFAULT_EFFORT})`, parseEffort)
    .option(
      '--order <a,b|source>',
      'place the operations in this order, named by their ids in the report',
      parseOrder,
    )
    .option(
      '--passes <a,b>',
      `run only these IR passes (${PASS_NAMES.join(', ')}), and schedule nothing`,
      parsePasses,
    )
    .addOption(
      choice(
        '--hardware-loops <mode>',
        'the form of the loop counter; off gives IR that x86 can compile',
        HARDWARE_LOOP_MODES,
      ),
    )
    .option('--without <a,b>', 'switch these IR passes off', parsePasses)
    .option('--unroll <n>', 'do this many iterations of each innermost loop in one', parseCopies)
    .option(
      '--split-accumulators <n>',
      'unroll, and keep this many partial sums; floats then round differently',
      parseCopies,
    )
    .option('--no-rotate', 'leave a loop that is tested at the top as it is')
    .option(
      '--mistake <name>',
      `break a rule on purpose, to see it caught: ${MISTAKES.join(', ')}`,
      parseMistake,
    )
    .option('--assume-no-alias', 'accesses from different base pointers never overlap')
    .option('--rename-registers', 'in a listing, remove the anti and output dependences on registers')
    .option('--map <name=class>', "in a listing, give a mnemonic one of the target's classes", parseMapping)
    .option('--drop-edge <from,to[,distance]>', 'ignore a dependence; the code may then be wrong', parseEdge)
    .option('--no-verify', 'do not run the result against the original')
    .addOption(new Option('--emit <format>', 'what to print').choices(FORMATS).default(FORMATS[0]))
    .addOption(
      new Option('--site <url>', 'the address that a link points at')
        .env('LOOPSTAGE_SITE')
        .default(LOCAL_SITE)
        .argParser(parseSite),
    )
    .version(version)
    .addHelpText(
      'after',
      '\nTo open the page: loopstage serve. See "loopstage serve --help".' +
        '\nTo mark homework: loopstage check <exercise> <submissions.csv>. See "loopstage check --help".',
    )
    .showHelpAfterError('Run "loopstage --help" to see the options.')
    .addHelpText(
      'after',
      '\nExit status: 0 done, even if loops were declined; 1 bad input or failed output; 2 bad usage; 3 the result failed verification.',
    );

export function flagsOf(command: Command): Flags {
  const { verify, rotate, mistake, dropEdge, map, ...flags } = command.opts<
    Flags & { mistake?: Mistake[]; dropEdge?: DroppedEdge[]; map?: Mapping }
  >();
  // Commander reports `true` for a --no-… flag that is absent, which must not override a saved document.
  return {
    ...flags,
    ...(!verify && { verify }),
    ...(!rotate && { rotate }),
    ...(mistake && { mistakes: mistake }),
    ...(map && { mnemonics: map }),
    ...(dropEdge && { droppedEdges: dropEdge }),
  };
}
