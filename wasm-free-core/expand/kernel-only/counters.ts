/**
 * Itanium's counted loop branch, `br.ctop` (Intel Itanium Architecture Software Developer's Manual, volume 1).
 *
 * It starts with LC = n - 1, EC = S and only p16 on. While LC > 0 it counts LC down and shifts a 1 into p16. After
 * that it counts EC down and shifts in a 0, and it falls through when it finds EC at 1. That makes n + S - 1 passes.
 */
import { type Builder, phi } from '../../ir/builder';
import type { Phi } from '../../ir/instructions';
import type { Names } from '../../ir/names';
import { I1, I32, type Type } from '../../ir/types';
import { type Local, type Value, intConstant, local } from '../../ir/values';

export const FIRST_PREDICATE = 16;

export const predicateName = (stage: number): string => `p${FIRST_PREDICATE + stage}`;

/** The state in which one pass runs. */
export interface LoopState {
  readonly lc: number;
  readonly ec: number;
  /** For each stage, whether it is on. */
  readonly predicates: readonly boolean[];
}

/** Every pass of a run of at least one iteration. */
export function passesOfRun(stages: number, trips: number): LoopState[] {
  const first = Array.from({ length: stages }, (_, stage) => stage === 0);
  const passes: LoopState[] = [{ lc: trips - 1, ec: stages, predicates: first }];
  for (const { lc, ec, predicates } of passes) {
    const shifted = [lc > 0, ...predicates.slice(0, -1)];
    if (lc > 0) passes.push({ lc: lc - 1, ec, predicates: shifted });
    else if (ec > 1) passes.push({ lc, ec: ec - 1, predicates: shifted });
  }
  return passes;
}

function constantLike({ type }: Value, value: number): Value {
  if (type.kind !== 'int') throw new Error('a counter is not an integer');
  return intConstant(type, value);
}

/** The same branch in IR. */
export class Counters {
  readonly predicates: readonly Local[];
  private readonly lc: Local;
  private readonly ec: Local;

  constructor(
    private readonly trips: Value,
    stages: number,
    names: Names,
  ) {
    const register = (name: string, type: Type): Local => local({ id: names.fresh(name), type });
    this.lc = register('lc', trips.type);
    this.ec = register('ec', I32);
    this.predicates = Array.from({ length: stages }, (_, stage) => register(predicateName(stage), I1));
  }

  /** What LC is set to before the loop. */
  start(code: Builder): Value {
    return code.binary('lc.start', 'sub', this.trips, constantLike(this.trips, 1));
  }

  /** Ends a pass. Returns whether there is another, and the phis of the counters and predicates. */
  endPass(code: Builder, start: Value, preheader: string, kernel: string): { again: Value; phis: Phi[] } {
    const { lc, ec, predicates } = this;
    const lessOne = (counter: Local): Value =>
      code.binary(`${counter.id}.less`, 'sub', counter, constantLike(counter, 1));
    const carry = (register: Local, first: Value, next: Value): Phi =>
      phi(register.id, register.type, [
        [first, preheader],
        [next, kernel],
      ]);
    const begins = code.compare('begins', 'ne', lc, constantLike(lc, 0));
    const shifted = [begins, ...predicates];
    const phis = [
      carry(lc, start, code.select('lc.next', begins, lessOne(lc), lc)),
      carry(ec, constantLike(ec, predicates.length), code.select('ec.next', begins, ec, lessOne(ec))),
      ...predicates.map((each, stage) =>
        carry(each, constantLike(each, stage === 0 ? 1 : 0), shifted[stage]),
      ),
    ];
    const drains = code.compare('drains', 'ugt', ec, constantLike(ec, 1));
    return { again: code.binary('again', 'or', begins, drains), phis };
  }
}
