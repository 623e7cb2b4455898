/** The machine file. Only `name`, `units` and `classes` are required; every aid is absent unless it is named. */
import * as z from 'zod/mini';
import { LIMITS } from '../limits';

const described = <T extends z.ZodMiniType>(description: string, schema: T): T => {
  z.globalRegistry.add(schema, { description });
  return schema;
};

const cycles = (): z.ZodMiniNumberFormat => z.int().check(z.minimum(0), z.maximum(LIMITS.cycles));

const immediateRange = {
  min: described('The least constant that the instruction can hold.', z.int()),
  max: described('The greatest constant that the instruction can hold.', z.int()),
  scaled: described(
    'Whether the constant counts in units of the access size rather than in bytes.',
    z._default(z.boolean(), false),
  ),
};

const addressing = z.strictObject({
  offset: described('Base plus a constant.', z.optional(z.strictObject(immediateRange))),
  indexScales: described(
    'Base plus an index register times one of these.',
    z._default(z.array(z.int().check(z.minimum(1))), []),
  ),
  postIncrement: described(
    'An access that also steps its base register.',
    z.optional(
      z.strictObject({
        ...immediateRange,
        byRegister: described('Whether the step can be a register.', z._default(z.boolean(), false)),
        latency: described('Cycles until the stepped base can be used.', z._default(cycles(), 1)),
      }),
    ),
  ),
});

const hardwareLoop = z.strictObject({
  counter: described(
    'Whether the count lives out of sight or in a register.',
    z._default(z.enum(['implicit', 'register']), 'implicit'),
  ),
  bits: described('The width of the counter.', z._default(z.literal([32, 64]), 64)),
});

export const unitCountSchema = z.int().check(z.minimum(1));

export const unitLabelSchema = z.string();

export const classSchema = z.strictObject({
  latency: described('Cycles from issue until the result can be used.', cycles()),
  uses: described(
    'Alternatives, of which the scheduler picks one. Each lists the units that it holds; "unit@k" is k cycles after issue, and [[]] holds nothing.',
    z.array(z.array(z.string())).check(z.minLength(1)),
  ),
});

export const machineSchema = described(
  'A machine model for Loopstage.',
  z.strictObject({
    $schema: z.optional(z.string()),
    name: described('What the machine is called on screen.', z.string().check(z.minLength(1))),
    description: described('A sentence or two about the machine.', z._default(z.string(), '')),
    units: described(
      'How many of each unit there are. Issue width is a unit like any other.',
      z.record(z.string(), unitCountSchema),
    ),
    unitLabels: described(
      'What to call a unit on screen, where its id is too terse.',
      z.optional(z.record(z.string(), unitLabelSchema)),
    ),
    classes: described(
      'The kinds of operation. Code is mapped to alu, shift, compare, select, mul, div, load, store, fadd, fmul, fdiv, fsqrt, fcompare, convert, branch and intrinsic; a missing one falls back to a similar class, and in the end to alu. A graph may name any class.',
      z.record(z.string(), classSchema),
    ),
    addressing: described(
      'The addressing modes besides a plain register.',
      z._default(addressing, { indexScales: [] }),
    ),
    hardwareLoop: described('A counted loop that needs no compare and no branch.', z.optional(hardwareLoop)),
    predication: described(
      'Whether an operation can be guarded by a condition at no cost.',
      z._default(z.boolean(), false),
    ),
  }),
);
