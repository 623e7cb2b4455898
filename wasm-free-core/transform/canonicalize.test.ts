import { describe, expect, it } from 'vitest';
import { checkEquivalence } from '../execute/equivalence';
import { findLoops } from '../analysis/loops';
import { buildCfg } from '../ir/cfg';
import { instructionsOf } from '../ir/edit';
import { intrinsicOf } from '../ir/intrinsics';
import { verifyFunction } from '../ir/verifier';
import { analyze } from '../pipeline';
import { parseModule } from '../testing/parse';

/** Runs the passes, holds the result against the input by running both, and returns the loop's opcodes. */
function loopAfter(passes, source, options = {}) {
  const module = parseModule(source);
  const [transformed] = parseModule(analyze({ source, options: { passes, ...options } }).llvm).functions;
  expect(verifyFunction(transformed)).toEqual([]);
  const [loop] = findLoops(buildCfg(transformed));
  const loops = [{ prologs: [], kernel: loop.header.label }];
  const [verdict] = checkEquivalence({
    module,
    original: module.functions[0],
    transformed,
    loops,
    assumeNoAlias: false,
  });
  expect(verdict).toMatchObject({ status: 'passed' });
  const opcodes = (instructions) =>
    instructions
      .map((each) => intrinsicOf(each) ?? each.opcode)
      .filter((opcode) => opcode !== 'getelementptr');
  return {
    blocks: loop.blocks.length,
    body: opcodes(loop.blocks.flatMap((block) => block.instructions)),
    all: opcodes(instructionsOf(transformed)),
  };
}

/** `for (i = 0; i < n; i++) body`, as clang writes it without optimisation. */
const unoptimised = (body, parameters = 'ptr %a, ptr %b') => `
define i32 @f(i32 %n, i32 %k, ${parameters}) {
entry:
  %i = alloca i32
  %pair = alloca { i32, i32 }
  %sum = getelementptr { i32, i32 }, ptr %pair, i32 0, i32 1
  store i32 0, ptr %i
  store i32 0, ptr %sum
  br label %test
test:
  %seen = load i32, ptr %i
  %more = icmp slt i32 %seen, %n
  br i1 %more, label %body, label %done
body:
  %index = load i32, ptr %i
  %a.at = getelementptr i32, ptr %a, i32 %index
  %b.at = getelementptr i32, ptr %b, i32 %index
  %x = load i32, ptr %a.at
  ${body}
step:
  %old = load i32, ptr %i
  %new = add nsw i32 %old, 1
  store i32 %new, ptr %i
  br label %test
done:
  %result = load i32, ptr %sum
  ret i32 %result
}`;

const count = (opcodes, wanted) => opcodes.filter((opcode) => opcode === wanted).length;

describe('canonicalize', () => {
  const sum = unoptimised(
    '%s = load i32, ptr %sum\n %t = add i32 %s, %x\n store i32 %t, ptr %sum\n br label %step',
  );

  it('leaves one bottom-tested block and no stack slot', () => {
    const { blocks, body, all } = loopAfter(['canonicalize'], sum);
    expect([blocks, count(all, 'alloca')]).toEqual([1, 0]);
    expect(body).toEqual(['phi', 'phi', 'load', 'add', 'add', 'icmp', 'br']);
  });

  it('keeps the test at the top with rotation off', () => {
    expect(loopAfter(['canonicalize'], sum, { rotate: false }).blocks).toBe(2);
  });

  it('hoists and reuses a load only where no store may touch its cell', () => {
    const body =
      '%h = load i32, ptr %a\n store i32 %h, ptr %b.at\n %y = load i32, ptr %a.at\n %z = add i32 %x, %y\n store i32 %z, ptr %sum\n br label %step';
    expect(count(loopAfter(['canonicalize'], unoptimised(body)).body, 'load')).toBe(3);
    expect(
      count(loopAfter(['canonicalize'], unoptimised(body, 'ptr noalias %a, ptr noalias %b')).body, 'load'),
    ).toBe(1);
  });

  it('does not hoist a division out from under its condition', () => {
    const body =
      '%safe = icmp ne i32 %k, 0\n br i1 %safe, label %then, label %step\nthen:\n %q = sdiv i32 100, %k\n store i32 %q, ptr %b.at\n br label %step';
    expect(loopAfter(['canonicalize'], unoptimised(body)).body).toContain('sdiv');
  });

  it('reads a hardware loop as a plain counter', () => {
    const source = `define void @f(i32 %n, ptr %a) {
entry:
  %enter = call i1 @llvm.test.set.loop.iterations.i32(i32 %n)
  br i1 %enter, label %loop, label %done
loop:
  %p = phi ptr [ %a, %entry ], [ %q, %loop ]
  store i32 7, ptr %p
  %q = getelementptr i32, ptr %p, i32 1
  %more = call i1 @llvm.loop.decrement.i32(i32 1)
  br i1 %more, label %loop, label %done
done:
  ret void
}`;
    expect(loopAfter(['canonicalize'], source).body).toEqual(['phi', 'phi', 'store', 'sub', 'icmp', 'br']);
    expect(loopAfter(['canonicalize', 'hardware-loops'], source).body).toEqual([
      'phi',
      'store',
      'loop.decrement',
      'br',
    ]);
  });
});

describe('if-convert', () => {
  const convert = (body) => loopAfter(['canonicalize', 'if-convert'], unoptimised(body));

  it('keeps a load, a division and a store guarded', () => {
    const { blocks, body } = convert(`%safe = icmp sgt i32 %x, 0
      br i1 %safe, label %then, label %step
      then:
      %y = load i32, ptr %b.at
      %q = sdiv i32 %y, %x
      store i32 %q, ptr %b.at
      br label %step`);
    expect(blocks).toBe(1);
    expect(body.filter((opcode) => /load|store|select|div/.test(opcode))).toEqual([
      'load',
      'masked.load',
      'select',
      'sdiv',
      'masked.store',
    ]);
  });

  it('turns a switch into selects', () => {
    const { blocks, body } =
      convert(`switch i32 %x, label %step [ i32 1, label %one i32 2, label %two i32 3, label %one ]
      one:
      store i32 %index, ptr %sum
      br label %step
      two:
      store i32 %k, ptr %sum
      br label %step`);
    expect([blocks, count(body, 'icmp'), count(body, 'br')]).toEqual([1, 4, 1]);
  });

  it('leaves an exit inside an arm as a branch', () => {
    const { blocks, body } = convert(`%big = icmp sgt i32 %x, 0
      br i1 %big, label %then, label %step
      then:
      %y = load i32, ptr %b.at
      store i32 %y, ptr %sum
      %stop = icmp eq i32 %y, 2
      br i1 %stop, label %done, label %step`);
    expect([blocks, count(body, 'br')]).toEqual([2, 2]);
  });
});
