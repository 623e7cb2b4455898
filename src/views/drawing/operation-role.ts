import type { ScheduledLoop } from '../../../wasm-free-core';

export type OperationRole = 'exit' | 'speculated';

/** What makes an operation special in a loop with side exits. Every view draws a role the same way. */
export function roleOf({ sideExits, speculation }: ScheduledLoop, op: number): OperationRole | undefined {
  if (sideExits.includes(op)) return 'exit';
  return speculation?.loads.some((load) => load.op === op) ? 'speculated' : undefined;
}

export const ROLES: Readonly<Record<OperationRole, { readonly name: string; readonly meaning: string }>> = {
  exit: {
    name: 'side exit',
    meaning: 'A branch that may leave the loop. Stores and divisions after it must wait until it is decided.',
  },
  speculated: {
    name: 'speculated load',
    meaning:
      'It runs before the exit that guards it is decided. It cannot fault, and its value is dropped if the loop leaves.',
  },
};
