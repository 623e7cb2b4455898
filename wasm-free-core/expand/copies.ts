import { lifetimesOf } from '../registers/lifetimes';
import { valuesOf } from '../registers/values';
import type { Machine } from '../target/machine';
import type { ScheduledBody } from './plan';

/** In a kernel that is not unrolled, a value moves on to another register for each further II that it lives. */
export function copiesOf(body: ScheduledBody, machine: Machine): number {
  const { schedule } = body;
  return lifetimesOf(valuesOf(body, machine), schedule).reduce(
    (sum, { born, dies }) => sum + Math.ceil((dies - born) / schedule.ii) - 1,
    0,
  );
}
