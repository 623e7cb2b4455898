/**
 * A dependence graph as an IR loop, so that it expands, animates and verifies like any other.
 *
 * Each node is an opaque pure call on its predecessors' values, and a distance of d is a chain of d phis.
 * Every call of every iteration has its own value, and the function's result depends on them, so that a
 * transformation which confuses two iterations changes the result.
 */
import type { Span } from '../../diagnostics';
import { Builder, branch, jump, phi } from '../../ir/builder';
import type { Call, Instruction, Phi, Terminator } from '../../ir/instructions';
import { parseLayout } from '../../ir/layout';
import { type Block, type Func, type Module, moduleOf } from '../../ir/module';
import { Names } from '../../ir/names';
import { I1, I32, VOID } from '../../ir/types';
import { type Value, intConstant, local } from '../../ir/values';
import type { Edge, Problem } from '../../schedule/problem';

export const HEADER = 'loop';
const [TRIPS, ENTRY, PREHEADER, EXIT, SKIP] = ['n', 'entry', 'preheader', 'exit', 'skip'];

/** The value that operation `from` had `distance` iterations ago. */
interface Operand {
  readonly from: number;
  readonly distance: number;
}

const MAX_NAME_LENGTH = 64;

/** Odd, so that multiplying by it loses no bit. */
const MIXER = intConstant(I32, 31);

const identifier = (name: string): string => name.replace(/[^\p{L}\p{N}_]/gu, '_').slice(0, MAX_NAME_LENGTH);
const valueOf = (id: string): Value => local({ id, type: I32 });
const integer = (value: number): Value => intConstant(I32, value);

/** What the blocks of the function share. Each list has one entry for each operation. */
interface Plan {
  readonly names: Names;
  readonly ids: readonly string[];
  readonly operands: readonly (readonly Operand[])[];
  readonly spans: readonly Span[];
}

/** `spans` has the place of each operation, and `calls` the instruction that stands for it. */
export function lowerGraph(
  name: string,
  problem: Problem,
  spans: readonly Span[],
  span: Span,
): { module: Module; calls: Call[] } {
  const names = new Names();
  for (const reserved of [TRIPS, ENTRY, PREHEADER, HEADER, EXIT, SKIP]) names.fresh(reserved);
  const outlets = outletsOf(problem);
  const plan: Plan = {
    names,
    ids: problem.ops.map(({ id }) => names.fresh(identifier(id))),
    operands: operandsOf(problem, outlets),
    spans,
  };
  const { phis, calls } = loopBody(plan);

  const block = (
    label: string,
    instructions: Instruction[],
    finish: (code: Builder) => Terminator,
  ): Block => {
    instructions.push(finish(Builder.appendingTo(names, instructions)));
    return { label, instructions, span };
  };
  const returning = (value: Value): Terminator => ({
    id: names.fresh('return'),
    opcode: 'ret',
    type: VOID,
    operands: [value],
    flags: [],
    targets: [],
  });
  const lastValues = [...outlets].map((op) =>
    phi(names.fresh(`${calls[op].id}.last`), I32, [[local(calls[op]), HEADER]]),
  );

  const blocks = [
    block(ENTRY, [], (code) => {
      const any = code.compare('any', 'sgt', valueOf(TRIPS), integer(0));
      return branch(names.fresh('guard'), any, PREHEADER, SKIP);
    }),
    block(PREHEADER, [], (code) => {
      code.intrinsic('count', 'set.loop.iterations', VOID, [valueOf(TRIPS)], 'any');
      return jump(names.fresh('begin'), HEADER);
    }),
    block(HEADER, [...phis, ...calls], (code) => {
      const more = code.intrinsic('more', 'loop.decrement', I1, [integer(1)], 'any');
      return branch(names.fresh('repeat'), more, HEADER, EXIT);
    }),
    block(EXIT, [...lastValues], (code) => {
      const mix = (sum: Value, value: Value): Value =>
        code.binary('result', 'add', code.binary('mixed', 'mul', sum, MIXER), value);
      return returning(lastValues.map<Value>(local).reduce(mix));
    }),
    block(SKIP, [], () => returning(integer(0))),
  ];
  const fn: Func = {
    name: /^\d*$/.test(name) ? `loop${name}` : identifier(name),
    result: I32,
    parameters: [{ id: TRIPS, type: I32, attributes: [] }],
    blocks,
    span,
  };
  return { module: moduleOf([fn], parseLayout()), calls };
}

function loopBody({ names, ids, operands, spans }: Plan): { phis: Phi[]; calls: Call[] } {
  const phis: Phi[] = [];
  // history[op][d] is what the operation produced d iterations ago.
  const history = ids.map((id) => [valueOf(id)]);
  const read = ({ from, distance }: Operand): Value => {
    const chain = history[from];
    while (chain.length <= distance) {
      const initial = [integer(phis.length + 1), PREHEADER] as const;
      const carried = [chain[chain.length - 1], HEADER] as const;
      const link = phi(names.fresh(`${ids[from]}.ago${chain.length}`), I32, [initial, carried]);
      phis.push({ ...link, span: spans[from] });
      chain.push(local(link));
    }
    return chain[distance];
  };
  const calls = ids.map((id, op): Call => ({
    id,
    opcode: 'call',
    callee: `node.${id}`,
    effects: 'none',
    type: I32,
    operands: operands[op].map(read),
    flags: [],
    span: spans[op],
  }));
  return { phis, calls };
}

function operandsOf({ ops, edges }: Problem, outlets: ReadonlySet<number>): Operand[][] {
  const operands = ops.map(() => new Map<string, Operand>());
  const add = (to: number, from: number, distance: number): void =>
    void operands[to].set(`${from} ${distance}`, { from, distance });
  for (const { from, to, distance } of edges.filter(carriesValue)) add(to, from, distance);
  // With its own previous result, a source varies from one iteration to the next, and an outlet remembers them all.
  ops.forEach((_, op) => {
    if (operands[op].size === 0 || outlets.has(op)) add(op, op, 1);
  });
  return operands.map((byKey) => [...byKey.values()]);
}

/** A negative latency lets the reader issue first, so such an edge cannot carry a value. */
const carriesValue = ({ latency }: Edge): boolean => latency >= 0;

/** The operations that nothing in their own iteration reads. Every other one flows into one of them. */
function outletsOf({ ops, edges }: Problem): Set<number> {
  const read = new Set(
    edges.filter((edge) => carriesValue(edge) && edge.distance === 0).map(({ from }) => from),
  );
  return new Set([...ops.keys()].filter((op) => !read.has(op)));
}
