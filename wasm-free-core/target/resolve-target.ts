import { START_OF_TEXT } from '../diagnostics';
import type { Input } from '../document/document';
import { DEFAULT_TARGET, TARGETS } from './built-in';
import { readMachine, type MachineReading } from './read-machine';

/** Of the built-in files, which are long and never change. */
const readings = new Map<string, MachineReading>();

/** The machine that a document names or carries. A built-in one is read like any user's file. */
export function resolveTarget(target: Input['target'] = DEFAULT_TARGET): MachineReading {
  const file = typeof target === 'string' ? TARGETS.find(({ id }) => id === target) : target;
  if (file && typeof target !== 'string') return readMachine(file.json);
  if (file) {
    const { machine, diagnostics } = readings.get(file.json) ?? readMachine(file.json);
    readings.set(file.json, { machine, diagnostics });
    return { machine, diagnostics: [...diagnostics] };
  }
  const known = TARGETS.map(({ id }) => id).join(', ');
  const message = `unknown target ${JSON.stringify(target)}; choose one of ${known}, or give a machine file`;
  return { diagnostics: [{ severity: 'error', code: 'unknown-target', message, span: START_OF_TEXT }] };
}
