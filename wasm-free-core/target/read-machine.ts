import { findNodeAtLocation, type Node } from 'jsonc-parser';
import type * as z from 'zod/mini';
import { InputError, type Diagnostic } from '../diagnostics';
import { LIMITS } from '../limits';
import { overdrawnUse, useText, type Alternative, type UnitUse } from '../schedule/problem';
import { duplicateKeys, errorAt, nodeAt, parseJson, propertiesOf, validate } from './json-file';
import type { Machine, OperationClass } from './machine';
import { classSchema, machineSchema, unitCountSchema, unitLabelSchema } from './schema';

/** `machine` is present exactly when there is no error. Spans point into the machine file. */
export interface MachineReading {
  readonly machine?: Machine;
  readonly diagnostics: Diagnostic[];
}

/** Spaces, `|`, `:` and `@` separate things in a graph's attributes, so no unit's name holds one. */
const USE = /^([^\s@|:]+)(?:@(\d+))?$/;

/** Reads `div` or `div@2`. Whether the unit exists and the offset is within the limit is the caller's question. */
export function parseUse(text: string): UnitUse | undefined {
  const match = USE.exec(text);
  return match ? { unit: match[1], offset: Number(match[2] ?? 0) } : undefined;
}

export function readMachine(json: string): MachineReading {
  try {
    return resolveMachine(parseJson(json));
  } catch (error) {
    if (error instanceof InputError) return { diagnostics: [error.diagnostic] };
    throw error;
  }
}

function resolveMachine(root: Node): MachineReading {
  const diagnostics = duplicateKeys(root);
  const file = validate(root, machineSchema, diagnostics);
  if (!file || diagnostics.length > 0) return { diagnostics };

  const section = (key: string) => propertiesOf(findNodeAtLocation(root, [key]));
  // Read from the tree, since a plain object loses names such as `__proto__`.
  const table = <T>(key: string, schema: z.ZodMiniType<T>): Map<string, T> =>
    new Map(
      section(key).flatMap(({ name, value }) => {
        const entry = validate(value, schema, diagnostics);
        return entry === undefined ? [] : [[name, entry] as const];
      }),
    );

  const units = table('units', unitCountSchema);
  for (const { name, key } of section('units'))
    if (parseUse(name)?.unit !== name)
      diagnostics.push(
        errorAt(key, 'bad-unit-name', `a unit's name cannot be empty or hold a space, "@", "|" or ":"`),
      );

  const unitLabels = table('unitLabels', unitLabelSchema);
  for (const { name, key } of section('unitLabels'))
    if (!units.has(name)) diagnostics.push(unknownUnit(key, name));

  const classes = new Map<string, OperationClass>();
  for (const { name, value } of section('classes')) {
    const entry = validate(value, classSchema, diagnostics);
    if (!entry) continue;
    const alternatives = nodeAt(value, ['uses']).children ?? [];
    const uses = alternatives.map((node) => readAlternative(node, units, diagnostics));
    classes.set(name, { latency: entry.latency, uses });
  }

  const { name, description, addressing, hardwareLoop, predication } = file;
  for (const mode of ['offset', 'postIncrement'] as const) {
    const range = addressing[mode];
    if (range && range.min > range.max)
      diagnostics.push(
        errorAt(nodeAt(root, ['addressing', mode, 'min']), 'empty-range', '"min" is above "max"'),
      );
  }

  if (diagnostics.length > 0) return { diagnostics };
  const machine = { name, description, units, unitLabels, classes, addressing, hardwareLoop, predication };
  return { machine, diagnostics };
}

function readAlternative(
  node: Node,
  units: ReadonlyMap<string, number>,
  diagnostics: Diagnostic[],
): Alternative {
  const alternative: UnitUse[] = [];
  for (const entry of node.children ?? []) {
    const use = parseUse(String(entry.value));
    if (!use)
      diagnostics.push(errorAt(entry, 'bad-use', 'expected "unit", or "unit@k" for k cycles after issue'));
    else if (!units.has(use.unit)) diagnostics.push(unknownUnit(entry, use.unit));
    else if (use.offset > LIMITS.cycles)
      diagnostics.push(errorAt(entry, 'bad-use', `this offset is above the limit of ${LIMITS.cycles}`));
    else alternative.push(use);
  }
  const overdrawn = overdrawnUse(alternative, units);
  if (overdrawn) {
    const message = `this alternative can never fit: it holds "${useText(overdrawn)}" more often than the ${units.get(overdrawn.unit)} that the machine has`;
    diagnostics.push(errorAt(node, 'never-fits', message));
  }
  return alternative;
}

const unknownUnit = (node: Node, unit: string): Diagnostic =>
  errorAt(node, 'unknown-unit', `unknown unit "${unit}"; declare it under "units"`);
