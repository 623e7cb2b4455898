/**
 * Modulo variable expansion, after Lam, "Software Pipelining: An Effective Scheduling Technique for VLIW Machines".
 * The kernel is repeated until each value is dead before the same copy writes it again, so no value has to be moved.
 * We depart from Lam in running the leftover iterations after the pipeline, rather than before it.
 */
import { type Allocation, allocate } from '../../registers/allocate';
import { valuesOf } from '../../registers/values';
import type { Machine } from '../../target/machine';
import { expandInOrder, operationsInOrder, refusalInOrder } from '../classic/in-order';
import type { Expander } from '../expander';
import type { ScheduledBody } from '../plan';

const allocationOf = (body: ScheduledBody, machine: Machine): Allocation =>
  allocate(valuesOf(body, machine), body.schedule, machine, 'unrolled');

export const unrolled: Expander = {
  refusal: (body, machine) => refusalInOrder(body, allocationOf(body, machine).unroll),
  expand: (body, machine) => expandInOrder(body, 'unroll', allocationOf(body, machine).unroll),
  cost(body, machine) {
    const { unroll, copies } = allocationOf(body, machine);
    return { operations: operationsInOrder(body, unroll), copies: copies.length, unroll };
  },
};
