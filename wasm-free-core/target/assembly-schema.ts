/** The `assembly` section of a machine file: how its operations are written as instructions. */
import * as z from 'zod/mini';
import { described } from './described';

/** Every operation is tried against every template. */
const MAX_TEMPLATES = 1000;
const MAX_LINES = 64;

const lines = (): z.ZodMiniArray<z.ZodMiniString<string>> =>
  z.array(z.string()).check(z.maxLength(MAX_LINES));
const table = (): z.ZodMiniRecord<z.ZodMiniString<string>, z.ZodMiniString<string>> =>
  z.record(z.string(), z.string());

export const ADDRESS_MODES = ['register', 'offset', 'index', 'postIncrement', 'postRegister'] as const;

const template = z.strictObject({
  match: described(
    'A pattern as in "rules", which must cover the whole operation, such as "add:i2..32(mul(a, b), acc)". A load is "load.sext" or "load.zext", and an access may also be "load.guarded", "load.masked" and so on; it names its own operands: {value}, {address}, {base}, {offset}, {index}, {shift}, {step}, {next} and {guard}. A branch is "br(c)".',
    z.string(),
  ),
  emit: described(
    'The instructions. {d} is the result, {a} the register of operand a, {bits} the width of the type (of a lane, in a vector), {cond} and {cond.inverse} the comparison, and {label} where a branch goes. After a dot: lo, hi or part0..part7 of a wide value; sext or zext, for a narrow value that must fill its register; new, for the suffix of a value made in the same packet; and for a constant neg, not, unsigned, plus1, minus1, log2 or ones, and reg to keep it in a register. With packets, "@2 ..." issues two cycles later.',
    lines(),
  ),
  constants: described(
    'The operands that must be constants, which are then written as numbers: { "b": "-128..127" }, or "pow2", "mask", "any", or a list with "|". "0..1020/4" asks for a multiple of 4, and a key such as "b.neg" tests the changed value. Any other constant waits in a register.',
    z.optional(table()),
  ),
  class: described('The classes that it serves. Default: all.', z.optional(z.array(z.string()))),
  modes: described(
    'The addressing modes that it serves. Default: all that "addresses" spells.',
    z.optional(z.array(z.enum(ADDRESS_MODES))),
  ),
  guarded: described(
    'Whether it serves accesses under a condition or a mask, {guard}, and only those.',
    z.optional(z.boolean()),
  ),
  speculative: described(
    'Whether it serves the loads that run ahead of an exit and must not fault, and only those.',
    z.optional(z.boolean()),
  ),
  lanes: described(
    'The number of lanes that it serves. Each vector is then read from one register, as it was before any free extension. {slot} is the width that a lane has in its register, and {k.int} is a scalar in an integer register.',
    z.optional(z.int()),
  ),
  full: described('Whether it serves only vectors that fill their register.', z.optional(z.boolean())),
  memoryBits: described(
    'The width in memory of what an access moves (of a lane, in a vector), where it widens or narrows on the way.',
    z.optional(z.int()),
  ),
  jumpsIf: described('The value of its condition on which a branch is taken.', z.optional(z.boolean())),
  overwrites: described(
    'The operand that {d} must hold beforehand. It is copied there if it is in another register.',
    z.optional(z.string()),
  ),
  scratch: described(
    'Registers that it needs for a moment, by name: { "t": "FILE" }, or "FILE*2" for a pair. In a template of several lines, {d} may be the register of an operand, so write it after the last read.',
    z.optional(table()),
  ),
});

const file = z.strictObject({
  names: described(
    'The name of each register, in the order of allocation. Default: "single" with its number.',
    z.optional(z.array(z.string())),
  ),
  single: described('A register, where {n} is its number: "r{n}".', z.optional(z.string())),
  pair: described(
    'Two registers as one operand: "r{last}:{n}", or "d{group}", where {group} is {n} over the width. Default: the first.',
    z.optional(z.string()),
  ),
  quad: described('Four registers as one operand: "q{group}".', z.optional(z.string())),
  copy: described('Copies one register, {a}, to {d}.', z.optional(lines())),
  copyPair: described('Copies a pair. Default: "copy" for each register.', z.optional(lines())),
});

const packets = z.strictObject({
  size: described('The most instructions in one packet.', z.int().check(z.minimum(1))),
  empty: described('What a packet holds when nothing issues.', z._default(z.string(), 'nop')),
  newSuffix: described('What {a.new} adds for a value of the same packet.', z._default(z.string(), '')),
  loopEnd: described('What follows the last packet of a hardware loop.', z._default(z.string(), '')),
  jumpEndsLoop: described(
    'Whether the last packet of a hardware loop may hold a jump.',
    z._default(z.boolean(), true),
  ),
});

export const assemblySchema = z.strictObject({
  comment: described('What starts a comment.', z._default(z.string().check(z.minLength(1)), '//')),
  directives: described('Lines that the assembler needs first.', z._default(lines(), [])),
  packets: described(
    'Present where the instructions of a cycle are written together in braces, and all read before any writes.',
    z.optional(packets),
  ),
  files: described('How the registers of each file are written.', z._default(z.record(z.string(), file), {})),
  addresses: described(
    'How {address} is written in each mode, from {base}, {offset}, {index}, {shift} and {step}.',
    z._default(z.partialRecord(z.enum(ADDRESS_MODES), z.string()), {}),
  ),
  conditions: described(
    'How {cond} is written for each comparison: { "icmp.slt": "lt", "fcmp.ogt": "gt" }.',
    z._default(table(), {}),
  ),
  extend: described(
    'How {a.sext} and {a.zext} fill a scratch register {d} from a narrow value {a}, if it needs it: { "sext8": ["sxtb {d}, {a}"] }.',
    z._default(z.record(z.string(), lines()), {}),
  ),
  mask: described(
    'For a machine with one mask register: the lines with which templates save it to a general register {r} and restore it, and how the other instructions that write it begin. A restore of what it still holds is left out.',
    z.optional(z.strictObject({ save: z.string(), restore: z.string(), writers: lines() })),
  ),
  loopEnd: described('What closes a hardware loop, going back to {label}.', z._default(lines(), [])),
  jump: described('Goes to {label}, whatever holds.', z._default(lines(), [])),
  templates: described(
    'For each operation, the first that matches gives its instructions.',
    z.array(template).check(z.maxLength(MAX_TEMPLATES)),
  ),
});
