/**
 * A dependence graph as an IR loop, so that it expands, animates and verifies like any other.
 *
 * Each node is an opaque pure call on its predecessors' values, and a distance of d is a chain of d phis.
 * Every call of every iteration has its own value, and the function's result depends on them, so that a
 * transformation which confuses two iterations changes the result.
 */
import type { Span } from '../../diagnostics';
import { Builder, branch, jump, phi } from '../../ir/builder';
import type { Instruction } from '../../ir/instructions';
import { parseLayout } from '../../ir/layout';
import { type Block, type Module, moduleOf } from '../../ir/module';
import { Names } from '../../ir/names';
import { I1, I32, VOID } from '../../ir/types';
import { type Value, intConstant, local } from '../../ir/values';
import type { Problem } from '../../schedule/problem';

export const HEADER = 'loop';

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

/** `spans` has the place of each operation, and `calls` the id of the instruction that stands for it. */
export function lowerGraph(
  name: string,
  problem: Problem,
  spans: readonly Span[],
  span: Span,
): { module: Module; calls: string[] } {
  const names = new Names();
  const [n, entry, preheader, header, exit, skip] = ['n', 'entry', 'preheader', HEADER, 'exit', 'skip'].map(
    (id) => names.fresh(id),
  );
  const calls = problem.ops.map(({ id }) => names.fresh(identifier(id)));
  const operands = operandsOf(problem);
  const block = (label: string, fill: (code: Builder, instructions: Instruction[]) => Instruction): Block => {
    const instructions: Instruction[] = [];
    instructions.push(fill(Builder.appendingTo(names, instructions), instructions));
    return { label, instructions, span };
  };
  const returning = (value: Value): Instruction => ({
    id: names.fresh('return'),
    opcode: 'ret',
    type: VOID,
    operands: [value],
    flags: [],
    targets: [],
  });

  const blocks = [
    block(entry, (code) =>
      branch(
        names.fresh('guard'),
        code.compare('any', 'sgt', valueOf(n), intConstant(I32, 0)),
        preheader,
        skip,
      ),
    ),
    block(preheader, (code) => {
      code.intrinsic('count', 'set.loop.iterations', VOID, [valueOf(n)], 'any');
      return jump(names.fresh('begin'), header);
    }),
    block(header, (code, instructions) => {
      // history[op][d] holds what the operation produced d iterations ago.
      const history = calls.map((id) => [id]);
      for (const { from, distance } of operands.flat()) {
        const chain = history[from];
        while (chain.length <= distance) {
          const id = names.fresh(`${calls[from]}.ago${chain.length}`);
          const initial = intConstant(I32, instructions.length + 1);
          instructions.push({
            ...phi(id, I32, [
              [initial, preheader],
              [valueOf(chain[chain.length - 1]), header],
            ]),
            span: spans[from],
          });
          chain.push(id);
        }
      }
      calls.forEach((id, op) => {
        const values = operands[op].map(({ from, distance }) => valueOf(history[from][distance]));
        instructions.push({
          id,
          opcode: 'call',
          callee: `node.${id}`,
          effects: 'none',
          type: I32,
          operands: values,
          flags: [],
          span: spans[op],
        });
      });
      const more = code.intrinsic('more', 'loop.decrement', I1, [intConstant(I32, 1)], 'any');
      return branch(names.fresh('repeat'), more, header, exit);
    }),
    block(exit, (code, instructions) => {
      const last = outlets(operands).map((op) =>
        phi(names.fresh(`${calls[op]}.last`), I32, [[valueOf(calls[op]), header]]),
      );
      instructions.push(...last);
      return returning(
        last
          .map((value): Value => local(value))
          .reduce((sum, value) =>
            code.binary('result', 'add', code.binary('mixed', 'mul', sum, MIXER), value),
          ),
      );
    }),
    block(skip, () => returning(intConstant(I32, 0))),
  ];
  const parameters = [{ id: n, type: I32, attributes: [] }];
  const functionName = /^\d*$/.test(name) ? `loop${name}` : identifier(name);
  return {
    module: moduleOf([{ name: functionName, result: I32, parameters, blocks, span }], parseLayout()),
    calls,
  };
}

function operandsOf({ ops, edges }: Problem): Operand[][] {
  const operands = ops.map(() => new Map<string, Operand>());
  const add = (to: number, from: number, distance: number): void =>
    void operands[to].set(`${from} ${distance}`, { from, distance });
  // A negative latency lets the reader issue first, so such an edge cannot carry a value.
  const carriers = edges.filter(({ latency }) => latency >= 0);
  for (const { from, to, distance } of carriers) add(to, from, distance);
  // With its own previous result, a source varies from one iteration to the next, and a sink remembers them all.
  const read = new Set(carriers.filter(({ from, to }) => from !== to).map(({ from }) => from));
  ops.forEach((_, op) => {
    if (operands[op].size === 0 || !read.has(op)) add(op, op, 1);
  });
  return operands.map((byKey) => [...byKey.values()]);
}

/** The fewest operations that all the others flow into: one from each recurrence or sink that feeds nothing else. */
function outlets(operands: readonly (readonly Operand[])[]): number[] {
  const notFeedingEarlier = (candidates: readonly number[]): number[] => {
    const covered = new Set<number>();
    return candidates.filter((candidate) => {
      if (covered.has(candidate)) return false;
      covered.add(candidate);
      for (const pending = [candidate]; pending.length > 0;) {
        for (const { from } of operands[pending.splice(-1)[0]]) {
          if (!covered.has(from)) pending.push(from);
          covered.add(from);
        }
      }
      return true;
    });
  };
  // A survivor of the first sweep can only feed later survivors, which the second sweep meets first.
  return notFeedingEarlier(notFeedingEarlier([...operands.keys()].reverse()).reverse());
}
