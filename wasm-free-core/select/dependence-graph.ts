/** The scheduling problem of a selected loop: its operations, and an edge wherever one must wait for another. */
import { Aliasing } from '../analysis/alias';
import { type MemoryDependence, type Reach, memoryDependences } from '../analysis/memory-dependence';
import { Declined } from '../diagnostics';
import { type Phi, incomingValue } from '../ir/instructions';
import { phisOf } from '../ir/module';
import type { Value } from '../ir/values';
import { LIMITS } from '../limits';
import type { OperationLabel } from '../results';
import type { Address, Edge, Problem } from '../schedule/problem';
import type { Machine } from '../target/machine';
import type { PassContext } from '../transform/pass';
import { addressOf } from './addresses';
import { closingEdges, exitEdges } from './control-edges';
import { latencyBetween } from './latency';
import type { Selection } from './select';
import { isVectorWork } from '../ir/vectors';

/** Follows a value back through header phis. A chain of k phis is a distance of k; a ring of them leads nowhere. */
function producerOf(
  value: Value,
  phis: ReadonlyMap<string, Phi>,
  latch: string,
): { id: string; distance: number } | undefined {
  let current = value;
  for (let distance = 0; distance <= phis.size && current.kind === 'local'; distance++) {
    const phi = phis.get(current.id);
    if (!phi) return { id: current.id, distance };
    current = incomingValue(phi, latch);
  }
  return undefined;
}

const later = (distance: number): string =>
  distance === 1 ? 'in the next iteration' : `${distance} iterations later`;

function registerEdges(selection: Selection, labels: readonly OperationLabel[], machine: Machine): Edge[] {
  const { operations, absorbedBy, fn, source } = selection;
  const header = source.loop.header.label;
  const phis = new Map(
    fn.blocks
      .filter(({ label }) => label === header)
      .flatMap(phisOf)
      .map((phi) => [phi.id, phi]),
  );
  const owners = new Map(
    operations.flatMap(({ instructions }, index) => instructions.map(({ id }) => [id, index])),
  );
  const edges = new Map<string, Edge>();
  for (const [to, { instructions, main }] of operations.entries())
    for (const operand of instructions.flatMap(({ operands }) => operands)) {
      const producer = producerOf(operand, phis, source.loop.latch.label);
      const from = producer && owners.get(producer.id);
      if (operand.kind !== 'local' || !producer || from === undefined) continue;
      if (from === to && producer.distance === 0) continue;
      const { distance } = producer;
      if (distance > LIMITS.distance)
        throw new Declined(
          `it carries a value over ${distance} iterations, and the limit is ${LIMITS.distance}`,
          main.span,
          'limit',
        );
      const stepsPointer = absorbedBy.has(producer.id);
      const modes =
        (isVectorWork(operations[from].main) && machine.vectors?.addressing) || machine.addressing;
      const latency =
        (stepsPointer ? modes.postIncrement?.latency : undefined) ??
        latencyBetween(machine, operations[from], operations[to], operand.id);
      const reader = from === to ? 'it uses itself' : `"${labels[to].text}" uses`;
      const when = distance > 0 ? ` ${later(distance)}` : '';
      const reason = `"${labels[from].text}" ${stepsPointer ? 'steps a pointer' : 'makes a value'} that ${reader}${when}.`;
      const key = `${from} ${to} ${distance}`;
      if (latency > (edges.get(key)?.latency ?? -1))
        edges.set(key, {
          from,
          to,
          kind: 'true',
          latency,
          distance,
          memory: false,
          reason,
          ...(stepsPointer && { cause: 'pointer-step' }),
        });
    }
  return [...edges.values()];
}

function memoryReason(
  { from, to, distance, certainty }: MemoryDependence,
  fromText: string,
  toText: string,
): string {
  const verb = (writes: boolean): string => (writes ? 'writes' : 'reads');
  const when =
    distance === 0
      ? 'in the same iteration'
      : certainty === 'far'
        ? `more than ${distance} iterations later`
        : later(distance);
  const isSure = certainty === 'exact' || certainty === 'far';
  const fact = `"${fromText}" ${verb(from.writes)} ${isSure ? 'the' : 'a'} cell that "${toText}" ${isSure ? verb(to.writes) : `may ${verb(to.writes).slice(0, -1)}`} ${when}`;
  if (isSure) return `${fact}.`;
  return `${fact}: ${certainty === 'aliasing' ? 'nothing says that the pointers never overlap, as restrict would' : 'their addresses cannot be compared before the loop runs'}.`;
}

function memoryEdges(
  selection: Selection,
  labels: readonly OperationLabel[],
  { module, options }: PassContext,
): Edge[] {
  const { operations, source, hints } = selection;
  const addresses = new Map<Reach, Address>();
  const sharedAddress = (reach: Reach): Address => {
    const address = addresses.get(reach) ?? addressOf(selection, reach);
    addresses.set(reach, address);
    return address;
  };
  const indices = new Map(operations.map(({ main }, index) => [main.id, index]));
  const aliasing = new Aliasing(module, source.fn, options.assumeNoAlias ?? false);
  return memoryDependences(source, aliasing).flatMap((dependence): Edge[] => {
    const [from, to] = [
      indices.get(dependence.from.instruction.id),
      indices.get(dependence.to.instruction.id),
    ];
    if (from === undefined || to === undefined) return [];
    const isGuess = dependence.certainty === 'aliasing' || dependence.certainty === 'offsets';
    if (hints.independent && isGuess && dependence.distance > 0) return [];
    const kind = !dependence.from.writes ? 'anti' : dependence.to.writes ? 'output' : 'true';
    // A store may share a cycle with the load before it, which still reads the old value.
    const latency = kind === 'anti' ? 0 : kind === 'output' ? 1 : operations[from].timing.latency;
    return [
      {
        from,
        to,
        kind,
        latency,
        distance: dependence.distance,
        memory: true,
        ...(dependence.certainty === 'aliasing' && { ifAliased: true }),
        reason: memoryReason(dependence, labels[from].text, labels[to].text),
        cause: dependence.certainty,
        fromAddress: sharedAddress(dependence.fromReach),
        toAddress: sharedAddress(dependence.toReach),
      },
    ];
  });
}

export interface DependenceGraph {
  readonly problem: Problem;
  /** The control edges from side exits to loads. They are in the problem unless the target's loads cannot fault. */
  readonly loadGuards: readonly Edge[];
}

export function buildGraph(
  selection: Selection,
  labels: readonly OperationLabel[],
  context: PassContext,
): DependenceGraph {
  const { operations, source, sideExits, hints } = selection;
  const { machine } = context;
  const data = [...registerEdges(selection, labels, machine), ...memoryEdges(selection, labels, context)];
  const last = operations.length - 1;
  const closingBranch = operations[last].main.opcode === 'br' && !sideExits.includes(last) ? last : undefined;
  const { always, loads } = exitEdges(operations, labels, sideExits);
  const closing = closingBranch === undefined ? [] : closingEdges(closingBranch, labels, data);
  const mostTrips = Math.min(Number(source.tripCount?.most ?? Infinity), hints.mostTrips ?? Infinity);
  const problem = {
    units: machine.units,
    ops: operations.map(({ main, timing }) => ({ id: main.id, latency: timing.latency, uses: timing.uses })),
    edges: [...data, ...closing, ...always, ...(machine.nonFaultingLoads ? [] : loads)],
    closingBranch,
    maxStages: mostTrips <= LIMITS.cycles ? mostTrips : undefined,
  };
  return { problem, loadGuards: loads };
}
