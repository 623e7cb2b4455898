/** Reads the numbers in a machine file that the form can change. */
import { findNodeAtLocation, type Node } from 'jsonc-parser';
import { InputError, parseJson, propertiesOf } from '../../../wasm-free-core';

/** A number that the form can change. */
export interface Field {
  readonly path: readonly string[];
  readonly label: string;
  /** Absent where the file has no number there. */
  readonly value?: number;
}

export interface Outline {
  readonly name?: string;
  readonly units: readonly Field[];
  readonly latencies: readonly Field[];
}

const valueAt = (node: Node, path: readonly string[]): unknown => findNodeAtLocation(node, [...path])?.value;
const asText = (value: unknown): string | undefined => (typeof value === 'string' ? value : undefined);
const asNumber = (value: unknown): number | undefined => (typeof value === 'number' ? value : undefined);

function outlineOfTree(root: Node): Outline {
  const section = (key: string) => propertiesOf(findNodeAtLocation(root, [key]));
  const labels = new Map(section('unitLabels').map(({ name, value }) => [name, asText(value.value)]));
  return {
    name: asText(valueAt(root, ['name'])),
    units: section('units').map(({ name, value }) => ({
      path: ['units', name],
      label: labels.get(name) ?? name,
      value: asNumber(value.value),
    })),
    latencies: section('classes')
      .filter(({ value }) => value.type === 'object')
      .map(({ name, value }) => ({
        path: ['classes', name, 'latency'],
        label: name,
        value: asNumber(valueAt(value, ['latency'])),
      })),
  };
}

/** Absent unless the text is a JSON object. It need not be a valid machine, so that the form can mend what it broke. */
export function outlineOf(json: string): Outline | undefined {
  try {
    const root = parseJson(json);
    return root.type === 'object' ? outlineOfTree(root) : undefined;
  } catch (error) {
    if (error instanceof InputError) return undefined;
    throw error;
  }
}
