/** The machine file. Only `name`, `units` and `classes` are required; every aid is absent unless it is named. */
import * as z from 'zod/mini';
import { LIMITS } from '../limits';
import { assemblySchema } from './assembly-schema';
import { described } from './described';
import { VALUE_KINDS } from './machine';

/** Every instruction is tried against every rule, and every dependence against every bypass. */
const MAX_RULES = 500;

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
  conditions: described(
    'What the target asks of a loop besides: "single-count" (no exit depends on data), "narrow-count" (the count is no wider than the counter), "no-library-call" (nothing may become a call).',
    z._default(z.array(z.enum(['single-count', 'narrow-count', 'no-library-call'])), []),
  ),
  entryTest: described(
    'Whether the instruction that starts the loop can also skip it, when the count is 0.',
    z._default(z.boolean(), false),
  ),
});

const vectors = z.strictObject({
  bits: described('The width of a vector register.', z._default(z.literal([64, 128, 256, 512]), 128)),
  predicated: described(
    'Whether a mask can switch single lanes of an operation off.',
    z._default(z.boolean(), false),
  ),
  tailLoops: described(
    'Whether a hardware loop can count elements and mask the last pass by itself.',
    z._default(z.boolean(), false),
  ),
  addressing: described(
    'The addressing modes of a vector access; "scaled" counts in lanes. Default: those of a scalar access.',
    z.optional(addressing),
  ),
});

const registerFile = z.strictObject({
  name: described('What the file is called on screen.', z.string().check(z.minLength(1))),
  count: described('How many registers a loop may use.', z.int().check(z.minimum(1))),
  holds: described(
    'The kinds of value that it holds. A pointer is an "int" and a lane mask a "condition". A kind that no file holds goes to the first file.',
    z.array(z.enum(VALUE_KINDS)),
  ),
  bits: described(
    'The width of one register. A wider value takes an aligned run of them. Default: "registerBits".',
    z.optional(z.int().check(z.minimum(8))),
  ),
  rotating: described('How many of them can rotate.', z.optional(z.int().check(z.minimum(1)))),
  prefix: described("What a listing writes before a register's number.", z._default(z.string(), 'r')),
});

const rule = z.strictObject({
  match: described(
    'An IR pattern, such as "fmul:f64", "mul(a, #pow2)", "mul:vi8..32(a, k:splat)" or "add:i2..32(mul(a, b), acc)". Nested operations issue as one with the outermost.',
    z.string(),
  ),
  class: described('The class that a match takes.', z.string()),
  noun: described('What a sentence calls the operation, such as "multiply-add".', z.optional(z.string())),
  late: described(
    'By operand name, how many cycles after issue it is read.',
    z.optional(z.record(z.string(), cycles())),
  ),
  overwrites: described(
    'The operand whose register takes the result. The rule matches only where nothing else needs that value.',
    z.optional(z.string()),
  ),
  optional: described(
    'Whether the rule may be passed over for a lower II. A fused group always may be.',
    z._default(z.boolean(), false),
  ),
  perLane: described(
    'Whether the class is charged once for each lane, because the vector unit lacks the operation.',
    z.optional(z.boolean()),
  ),
});

const bypass = z.strictObject({
  from: described('The classes that make the value. Default: all.', z.optional(z.array(z.string()))),
  to: described('The classes that read it. Default: all.', z.optional(z.array(z.string()))),
  as: described(
    'What it is read as: a "value" to store or compute with, an "address" or a "condition". Default: any.',
    z.optional(z.enum(['value', 'address', 'condition'])),
  ),
  latency: described('Cycles from the issue of one to the issue of the other.', cycles()),
});

const card = z.strictObject({
  sources: described('Where the numbers come from.', z._default(z.array(z.string()), [])),
  simplifications: described('What the model leaves out.', z._default(z.array(z.string()), [])),
});

export const unitCountSchema = z.int().check(z.minimum(1));

export const unitLabelSchema = z.string();

export const classSchema = z.strictObject({
  latency: described('Cycles from issue until the result can be used.', cycles()),
  uses: described(
    'Alternatives, of which the scheduler picks one. Each lists the units that it holds; "unit@k" is k cycles after issue, "unit*2@0..3" is two of them for four cycles, and [[]] holds nothing.',
    z.array(z.array(z.string())).check(z.minLength(1)),
  ),
  emulation: described(
    'What the class stands for where the machine has no one instruction, such as "a library call". Selection says so in a remark.',
    z.optional(z.string()),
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
      'The kinds of operation. Code that no rule matches is mapped to alu, shift, compare, select, mul, div, load, store, fadd, fmul, fdiv, fsqrt, fcompare, convert, branch and intrinsic; a missing one falls back to a similar class, and in the end to alu. On a machine with vectors, a vector instruction first looks for the same name after "vector-". A graph may name any class.',
      z.record(z.string(), classSchema),
    ),
    addressing: described(
      'The addressing modes besides a plain register.',
      z._default(addressing, { indexScales: [] }),
    ),
    hardwareLoop: described('A counted loop that needs no compare and no branch.', z.optional(hardwareLoop)),
    vectors: described('A vector unit.', z.optional(vectors)),
    predication: described(
      'Whether an operation can be guarded by a condition at no cost.',
      z._default(z.boolean(), false),
    ),
    nonFaultingLoads: described(
      'Whether a load can be told to ignore a bad address, so that it may run ahead of an exit.',
      z._default(z.boolean(), false),
    ),
    registerBits: described(
      'The width of an integer register, and so of an address.',
      z._default(z.literal([32, 64]), 64),
    ),
    registers: described(
      'The register files. Default: registers are unlimited.',
      z.optional(z.array(registerFile).check(z.minLength(1), z.maxLength(VALUE_KINDS.length))),
    ),
    rules: described(
      'Which IR takes which class. The first rule that matches wins.',
      z._default(z.array(rule).check(z.maxLength(MAX_RULES)), []),
    ),
    bypasses: described(
      "Latencies between classes, in place of the producer's own. The first that applies wins.",
      z._default(z.array(bypass).check(z.maxLength(MAX_RULES)), []),
    ),
    triples: described(
      'The LLVM triples that suggest a built-in target, each by how it begins: "thumbv8.1m".',
      z.optional(z.array(z.string())),
    ),
    assembly: described('How its operations are written as instructions.', z.optional(assemblySchema)),
    card: described('How far to trust the model.', z.optional(card)),
  }),
);
