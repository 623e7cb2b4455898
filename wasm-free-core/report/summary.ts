/** The analysis in plain words, for a person at a terminal. */
import { DECLINE_CAUSES, type DeclineCause, type Span, positionsIn } from '../diagnostics';
import { LIMITS } from '../limits';
import type { Analysis, Compilation, Expansion, LoopAnalysis, ScheduledLoop } from '../results';
import type { Machine } from '../target/machine';
import type { WhatIfs } from '../what-if/what-if';
import { counted, cyclesEach } from '../wording';
import { speculationText } from './speculation-text';
import { stageTable } from './stage-table';
import { type Tallies, talliesOf } from './tallies';
import { field, printable, shortened } from './terminal-text';
import { registerLines, whatIfLines, whyLines } from './why-text';

const MAX_MOVES_SHOWN = 20;
const MAX_CYCLE_LENGTH = 120;
/** Each what-if reads the whole source again. */
const MAX_LOOPS_QUESTIONED = 8;

/** With the `source`, it also says on which line each loop stands, and with `whatIfs` what would change its II. */
export function toSummary(analysis: Analysis, source?: string, whatIfs?: Compilation['whatIfs']): string {
  if (analysis.diagnostics.some(({ severity }) => severity === 'error')) return '';
  const positionOf = source === undefined ? undefined : positionsIn(source);
  const place = (span?: Span): string => {
    const position = span && positionOf?.(span.start);
    return position ? ` (line ${position.line}, column ${position.column})` : '';
  };
  const scheduled = analysis.loops.filter(({ status }) => status !== 'declined');
  const questioned = scheduled.slice(0, MAX_LOOPS_QUESTIONED);
  const section = (loop: LoopAnalysis): string[] => [
    `Function ${loop.function}, loop ${loop.header}${place(loop.span)}`,
    ...indented(
      loop.status === 'declined'
        ? [`Declined: ${loop.reason}${place(loop.culprit)}`]
        : scheduleLines(loop, analysis.machine, questioned.includes(loop) ? whatIfs?.(loop.id) : undefined),
    ),
  ];
  const sections = [
    ...(analysis.machine ? [[`Target: ${analysis.machine.name}`]] : []),
    ...(analysis.loops.length > 0
      ? [...analysis.loops.map(section), tallyLines(talliesOf(analysis.loops))]
      : [passLines(analysis)]),
    ...(whatIfs && scheduled.length > questioned.length
      ? [[`What-ifs are given for the first ${questioned.length} loops. Name another with --loop.`]]
      : []),
  ];
  return sections.map((lines) => lines.map((line) => `${printable(line)}\n`).join('')).join('\n');
}

const indented = (lines: readonly string[]): string[] => lines.map((line) => line && `  ${line}`);

/** With no loop to show, what the passes did is the result. */
function passLines({ passes }: Analysis): string[] {
  const lines = passes
    .filter(({ changed }) => changed !== undefined)
    .flatMap(({ name, function: fn, changed, remarks }) => [
      `${name} ${changed ? 'changed' : 'did not change'} ${fn}.`,
      ...indented(remarks.map(({ message }) => message)),
    ]);
  return [...lines, 'No loop was scheduled.'];
}

function scheduleLines(loop: ScheduledLoop, machine?: Machine, whatIfs?: WhatIfs): string[] {
  const { ii } = loop.schedule;
  const pace = `a new iteration starts every ${ii === 1 ? 'cycle' : `${ii} cycles`} (II = ${ii})`;
  return [
    loop.status === 'pipelined'
      ? `Pipelined in ${loop.stages} stages: ${pace}. Without overlap each takes ${counted(loop.unpipelined.ii, 'cycle')}.`
      : `Scheduled in one stage, so iterations do not overlap: ${pace}.`,
    ...(loop.origin === 'saved' ? ['This schedule is the one saved in the document.'] : []),
    '',
    field('Resources', resourceText(loop)),
    field('Recurrences', recurrenceText(loop)),
    ...(machine ? whyLines(loop, machine) : []),
    ...(whatIfs ? whatIfLines(whatIfs) : []),
    ...registerLines(loop),
    ...exitLines(loop),
    ...vectorLines(loop),
    '',
    ...stageTable(loop),
    ...(loop.expansion
      ? layoutLines(loop.expansion, loop.knownTrips)
      : [field('Layout', `not expanded: the limit is ${LIMITS.expandedStages} stages`)]),
    field('Verification', verificationText(loop)),
  ];
}

function exitLines(loop: ScheduledLoop): string[] {
  const speculation = speculationText(loop);
  return [
    ...loop.sideExits.map((op, index) => field(index === 0 ? 'Side exits' : '', loop.labels[op].text)),
    ...(speculation === undefined ? [] : [field('Speculation', speculation)]),
  ];
}

function vectorLines({ lanes, unrolled, tailForm, schedule: { ii } }: ScheduledLoop): string[] {
  const lines = lanes
    ? [
        field(
          unrolled ? 'Unrolled' : 'Vectors',
          `${lanes} elements an iteration, so ${cyclesEach(ii, lanes)} an element`,
        ),
      ]
    : [];
  return tailForm ? [...lines, field('Tail', tailForm.reason)] : lines;
}

function tallyLines(tallies: Tallies): string[] {
  const { loops, withSideExits, declined, pipelined, singleStage, miiSum, iiSum, atMii } = tallies;
  const scheduled = pipelined + singleStage;
  const causes = (Object.keys(DECLINE_CAUSES) as DeclineCause[]).flatMap((cause) =>
    declined[cause] ? field('', `${declined[cause]} ${DECLINE_CAUSES[cause]}`) : [],
  );
  const ofScheduled = [
    field('Bound by', `resources ${tallies.boundByResources}, recurrences ${tallies.boundByRecurrences}`),
    field('II / MII', `${iiSum} against ${miiSum} in all; ${atMii} of ${scheduled} at the bound`),
  ];
  return [
    `In all: ${counted(loops, 'loop')} seen`,
    ...indented([
      field(
        'Scheduled',
        `${scheduled}: ${pipelined} pipelined, ${singleStage} in a single stage; ${withSideExits} with side exits`,
      ),
      field('Declined', String(loops - scheduled)),
      ...causes,
      ...(scheduled > 0 ? ofScheduled : []),
    ]),
  ];
}

function resourceText({ bounds }: ScheduledLoop): string {
  const busiest = bounds.resources.at(0);
  if (!busiest || busiest.demand === 0) return `ResMII = ${bounds.resMii}: no operation is short of a unit`;
  const { units, demand, supply } = busiest;
  return `ResMII = ${bounds.resMii}: an iteration needs ${units.join(' or ')} for ${counted(demand, 'cycle')}, and the machine has ${supply}`;
}

function recurrenceText({ bounds, problem, labels }: ScheduledLoop): string {
  const critical = bounds.recurrences.at(0);
  if (!critical) return `RecMII = ${bounds.recMii}: no operation waits for its own earlier result`;
  const ops = critical.edges.map((edge) => labels[problem.edges[edge].from].text);
  const cycle = shortened([...ops, ops[0]].join(' -> '), MAX_CYCLE_LENGTH);
  return `RecMII = ${bounds.recMii}: ${cycle} takes ${counted(critical.latency, 'cycle')} over ${counted(critical.distance, 'iteration')}`;
}

const stagesText = (stages: readonly number[]): string =>
  `${stages.length === 1 ? 'stage' : 'stages'} ${stages.join(', ')}`;

/** What the original loop is kept for. With a constant count, it only ever runs what is left over. */
function plainLoopLines({ prologs, plainLoop, unroll = 1 }: Expansion, knownTrips?: number): string[] {
  if (plainLoop === undefined) return [];
  const shortest = prologs.length + unroll;
  const work =
    knownTrips === undefined
      ? `trips shorter than ${shortest}${unroll > 1 ? `, and up to ${counted(unroll - 1, 'leftover iteration')}` : ''}`
      : counted((knownTrips - shortest) % unroll, 'leftover iteration');
  return [field('Plain loop', `${work} (%${plainLoop})`)];
}

function layoutLines(expansion: Expansion, knownTrips?: number): string[] {
  const { prologs, kernel, epilogs, moves, sideExits, drainPasses, unroll = 1 } = expansion;
  const repeats = unroll > 1 ? `, unrolled ${unroll} times` : '';
  const upTo = (last: number): string => stagesText(Array.from({ length: last + 1 }, (_, stage) => stage));
  const hops = moves
    .slice(0, MAX_MOVES_SHOWN)
    .map(({ stage, from, to }) => `stage ${stage} from epilog ${from} to epilog ${to}`);
  if (moves.length > hops.length) hops.push(`and ${moves.length - hops.length} more`);
  return [
    ...prologs.map((block, index) => field(`Prolog ${index}`, `${upTo(index)} (%${block})`)),
    field('Kernel', `${upTo(drainPasses ?? prologs.length)}${repeats} (%${kernel})`),
    ...epilogs.map(({ block, stages }, index) =>
      field(`Epilog ${index}`, `${stagesText(stages)} (%${block})`),
    ),
    ...plainLoopLines(expansion, knownTrips),
    ...hops.map((hop, index) => field(index === 0 ? 'Moves' : '', hop)),
    ...sideExits.map(({ epilogs: drains, finish }, index) =>
      field(
        `Side exit ${index}`,
        `${drains.length > 0 ? `drains in %${drains.join(' or %')}, then ` : ''}finishes in %${finish}`,
      ),
    ),
  ];
}

function verificationText({ verification: { status, reason, runs, trips } }: ScheduledLoop): string {
  if (status !== 'passed') return `${status === 'failed' ? 'FAILED' : status}${reason ? `: ${reason}` : ''}`;
  const range =
    trips.length > 1 ? `, at ${trips.length} trip counts from ${trips[0]} to ${trips[trips.length - 1]}` : '';
  return `passed: the same results as the original in ${counted(runs, 'run')}${range}${reason ? `. ${reason}` : ''}`;
}
