/** Reads and changes the text of a machine file. The text is what the user owns, so a change touches nothing else in it. */
import { applyEdits, findNodeAtLocation, modify, type Node } from 'jsonc-parser';
import { InputError, parseJson, propertiesOf, type BuiltInTarget } from '../../../wasm-free-core';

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

export const withValue = (json: string, path: readonly string[], value: string | number): string =>
  applyEdits(json, modify(json, [...path], value, {}));

const LINE_LENGTH = 100;

/** As a person would write it: what fits on a line stays on one. */
function written(value: unknown, indent: string): string {
  if (typeof value !== 'object' || value === null) return JSON.stringify(value);
  const isList = Array.isArray(value);
  const inner = `${indent}  `;
  const items = Object.entries(value).map(
    ([key, item]) => `${isList ? '' : `${JSON.stringify(key)}: `}${written(item, inner)}`,
  );
  const line = isList ? `[${items.join(', ')}]` : `{ ${items.join(', ')} }`;
  if (line.length <= LINE_LENGTH) return line;
  const lines = `\n${inner}${items.join(`,\n${inner}`)}\n${indent}`;
  return isList ? `[${lines}]` : `{${lines}}`;
}

/** The file that a user starts from. Its card no longer vouches for the numbers. */
export function copyOf({ name, json }: BuiltInTarget): string {
  const file = JSON.parse(json) as { triples?: unknown; card?: { sources?: string[] } };
  delete file.triples;
  file.card?.sources?.unshift(
    `A copy of ${name}, which may have been edited. What follows is about the original.`,
  );
  return `${written({ ...file, name: `My ${name}` }, '')}\n`;
}
