/** The textbook expander: prologs, the kernel, epilogs in kernel order, and the original loop for trips shorter than S. */
import { lifetimesOf } from '../../registers/lifetimes';
import { valuesOf } from '../../registers/values';
import type { Machine } from '../../target/machine';
import type { Expander } from '../expander';
import type { ScheduledBody } from '../plan';
import { expandInOrder, operationsInOrder, refusalInOrder } from './in-order';

/** In a kernel that is not unrolled, a value moves on to another register for each further II that it lives. */
function copiesOf(body: ScheduledBody, machine: Machine): number {
  const { schedule } = body;
  return lifetimesOf(valuesOf(body, machine), schedule).reduce(
    (sum, { born, dies }) => sum + Math.ceil((dies - born) / schedule.ii) - 1,
    0,
  );
}

export const classic: Expander = {
  refusal: (body) => refusalInOrder(body, 1),
  expand: (body) => expandInOrder(body, 'classic', 1),
  cost: (body, machine) => ({
    operations: operationsInOrder(body, 1),
    copies: copiesOf(body, machine),
    unroll: 1,
  }),
};
