/** The textbook expander: prologs, the kernel, epilogs in kernel order, and the original loop for trips shorter than S. */
import { copiesOf } from '../copies';
import type { Expander } from '../expander';
import { expandInOrder, operationsInOrder, refusalInOrder } from './in-order';

export const classic: Expander = {
  refusal: (body) => refusalInOrder(body, 1),
  expand: (body) => expandInOrder(body, 'classic', 1),
  cost: (body, machine) => ({
    operations: operationsInOrder(body, 1),
    copies: copiesOf(body, machine),
    unroll: 1,
  }),
};
