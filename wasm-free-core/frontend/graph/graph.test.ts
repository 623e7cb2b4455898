import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { printFunction } from '../../ir/printer';
import { verifyFunction } from '../../ir/verifier';
import { LIMITS } from '../../limits';
import { useText } from '../../schedule/problem';
import { resolveTarget } from '../../target/resolve-target';
import { readGraph } from '.';

const { machine } = resolveTarget('vliw4');

function read(statements) {
  const { graph, diagnostics } = readGraph(`digraph { ${statements} }`, machine);
  expect(diagnostics).toEqual([]);
  return graph;
}

const ids = ({ problem }) => problem.ops.map(({ id }) => id);
const edges = ({ problem: { ops, edges } }) =>
  edges.map(({ from, to, latency, distance }) => `${ops[from].id}>${ops[to].id} ${latency},${distance}`);
const complaints = (text) =>
  readGraph(text, machine).diagnostics.map(({ severity, span, message }) => [
    severity,
    text.slice(span.start, span.end),
    message,
  ]);
const chain = (length) => Array.from({ length }, (_, index) => `n${index}`).join(' -> ');

describe('reading', () => {
  test('a graph with units is its own machine', () => {
    const graph = read(
      'units="x:1 y:2"; a [latency=2, uses="x"]; b [uses="x y@1 | y"]; a -> b; b -> a [latency=0, distance=2, kind=anti]',
    );
    expect([...graph.machine.units]).toEqual([
      ['x', 1],
      ['y', 2],
    ]);
    expect(graph.problem.ops[1].uses.map((uses) => uses.map(useText))).toEqual([['x', 'y@1'], ['y']]);
    expect(edges(graph)).toEqual(['a>b 2,0', 'b>a 0,2']);
    expect(graph.problem.edges.map(({ kind }) => kind)).toEqual(['true', 'anti']);
  });

  test('a node takes its class from the target, and may override it', () => {
    const load = machine.classes.get('load');
    expect(read('a [op=load]; b [op=load, latency=9]; c').problem.ops).toEqual([
      { id: 'a', ...load },
      { id: 'b', ...load, latency: 9 },
      { id: 'c', latency: 1, uses: [[]] },
    ]);
  });

  test.each([
    ['a -> b -> c [distance=1]', ['a>b 1,1', 'b>c 1,1']],
    ['a -> b; a -> b [latency=-2]', ['a>b 1,0', 'a>b -2,0']],
    [
      '{a b} -> c; a, b -> d, e [latency=3]',
      ['a>c 1,0', 'b>c 1,0', 'a>d 3,0', 'a>e 3,0', 'b>d 3,0', 'b>e 3,0'],
    ],
    ['a, b [latency=4]; a -> c; b -> c', ['a>c 4,0', 'b>c 4,0']],
    ['a; node [latency=5]; a -> b -> c', ['a>b 1,0', 'b>c 5,0']],
    ['subgraph s { edge [distance=2]; units=""; a -> b }; b -> c;;', ['a>b 1,2', 'b>c 1,0']],
    ['a -> b; a [latency="7"]', ['a>b 7,0']],
    ['a:out /* ; { */ -> // "\n b:in:n [latency=2][distance=1]\n; # [\n', ['a>b 2,1']],
    ['"x // \\"y\\"" -> __proto__ -> 中 -> 7', ['x // "y">__proto__ 1,0', '__proto__>中 1,0', '中>7 1,0']],
  ])('%j', (statements, expected) => {
    expect(edges(read(statements))).toEqual(expected);
  });

  test('labels become one line of plain text', () => {
    const { labels } = read('a [label="\\N:\\nload x[i]"]; b [label=<<b>add</b>>]; c');
    expect(labels.map(({ text }) => text)).toEqual(['a: load x[i]', 'add', 'c']);
  });

  test('file order is kept wherever the edges allow', () => {
    expect(ids(read('c; b; a; a -> c [distance=1]'))).toEqual(['c', 'b', 'a']);
    expect(ids(read('a; b; c; d; e; d -> b; c -> b'))).toEqual(['a', 'c', 'd', 'b', 'e']);
  });

  test('a graph at the limits is read', () => {
    expect(ids(read(chain(LIMITS.operations)))).toHaveLength(LIMITS.operations);
    const depth = LIMITS.nesting - 1;
    expect(ids(read(`${'{'.repeat(depth)} a ${'}'.repeat(depth)}`))).toEqual(['a']);
  });
});

describe('bad input', () => {
  test.each([
    ['digraph { a [op=lod] }', 'lod', /unknown class "lod".* load/],
    ['digraph { units="x:1"; a [op=load] }', 'load', /no classes/],
    ['digraph { units="x:1 y:1"; a [uses=z] }', 'z', /unknown unit "z"; the units are x, y/],
    ['digraph { units="x:1"; a [uses="x x"] }', '"x x"', /never fit/],
    ['digraph { units="x:1"; a [uses="x@4097"] }', '"x@4097"', /limit of 4096/],
    ['digraph { units="x:0"; a }', '"x:0"', /at least 1/],
    ['digraph { units="x=2"; a }', '"x=2"', /such as "alu:2"/],
    ['digraph { node [latency=1.5]; a; b }', '1.5', /whole number/],
    ['digraph { a -> a [distance=-1] }', '-1', /at least 0/],
    ['digraph { a -> a [distance=257] }', '257', /limit of 256/],
    ['digraph { a -> b [kind=raw] }', 'raw', /true, anti/],
    ['digraph { z -> a -> b -> c; c -> a; }', 'c -> a', /cycle a -> b -> c -> a has distance 0/],
    ['graph { a -- b }', 'graph', /directed/],
    ['digraph { a -- b }', '--', /"->"/],
    ['digraph { }', 'digraph { }', /no nodes/],
    ['digraph { a [uses=x@1] }', '@', /double quotes/],
    ['digraph { a [label="x] }', '"', /never closed/],
    ['digraph { a [op=alu }', '[', /never closed/],
    ['digraph { a -> b', '{', /never closed/],
    ['digraph { a -> subgraph s { b } }', 'subgraph', /plain group/],
    ['digraph { { a -> b } -> c }', '->', /plain group/],
    ['digraph { a \x1b }', '\x1b', /invisible/],
    ['digraph { a } digraph { b }', 'digraph', /one graph/],
  ])('%s', (text, place, message) => {
    expect(complaints(text)).toEqual([['error', place, expect.stringMatching(message)]]);
    expect(readGraph(text, machine).graph).toBeUndefined();
  });

  test('past a limit, the limit is named', () => {
    const group = `{${Array.from({ length: 500 }, (_, index) => `n${index}`).join(' ')}}`;
    expect(complaints(`digraph { ${chain(LIMITS.operations + 1)} }`)[0][2]).toMatch(/limit of 5000 nodes/);
    expect(complaints(`digraph { ${group} -> ${group} }`)[0][2]).toMatch(/limit of 200000 edges/);
    expect(complaints(`digraph ${'{'.repeat(100_000)}`)[0][2]).toMatch(/limit of 200/);
  });

  test("a misspelt or misplaced attribute gets a warning, and Graphviz's own do not", () => {
    expect(
      complaints('digraph { rankdir=LR; a [lat=2, distance=1, shape=box]; a -> b [dist=1, dir=back] }'),
    ).toEqual([
      ['warning', 'lat', expect.stringContaining('"latency"')],
      ['warning', 'distance', expect.stringContaining('belongs on edges')],
      ['warning', 'dist', expect.stringContaining('"distance"')],
    ]);
  });

  test('any jumble of tokens gives a graph or a located error', () => {
    const token = fc.constantFrom(
      ...'a b -> -- { } [ ] = ; , " < > /* */ // \n 1 node edge subgraph distance : \\'.split(' '),
    );
    const property = fc.property(fc.array(token), (tokens) => {
      const text = `digraph { ${tokens.join(' ')} }`;
      const { graph, diagnostics } = readGraph(text, machine);
      expect(graph === undefined).toBe(diagnostics.some(({ severity }) => severity === 'error'));
      for (const { span } of diagnostics)
        expect(span.start <= span.end && span.end <= text.length).toBe(true);
    });
    fc.assert(property, { seed: 1, numRuns: 2000 });
  });
});

describe('the loop that stands for a graph', () => {
  test('has a chain of phis for a distance, and no value on an edge of negative latency', () => {
    const code = printFunction(read('a -> b [distance=2]; b -> a [latency=-1]').module.functions[0]);
    expect(code).toMatch(/%a.ago2 = phi i32 \[ \d, %preheader \], \[ %a.ago1, %loop \]/);
    expect(code).toContain('@node.a(i32 %a.ago1)');
    expect(code).toContain('@node.b(i32 %a.ago2, i32 %b.ago1)');
  });

  test('is valid IR, whose result depends on every node', () => {
    const names = ['n', 'loop', 'more', '1', '""', '"a b"', 'a_b', 'exit'];
    const node = fc.nat(names.length - 1);
    const edge = fc.tuple(node, node, fc.nat(3), fc.integer({ min: -1, max: 2 }));
    const property = fc.property(fc.array(edge, { minLength: 1, maxLength: 16 }), (all) => {
      const statements = all.map(
        ([from, to, distance, latency]) =>
          `${names[from]} -> ${names[to]} [distance=${from > to ? distance : distance + 1}, latency=${latency}]`,
      );
      const { module, problem, instructions } = read(statements.join(';'));
      const [fn] = module.functions;
      expect(verifyFunction(fn)).toEqual([]);
      expect(problem.edges.filter(({ from, to, distance }) => distance === 0 && from >= to)).toEqual([]);

      const code = fn.blocks.flatMap((block) => block.instructions);
      const live = new Set(code.filter(({ opcode }) => opcode === 'ret'));
      for (const { operands } of live)
        for (const source of code) if (operands.some(({ id }) => id === source.id)) live.add(source);
      expect([...live].map(({ id }) => id)).toEqual(expect.arrayContaining(instructions.flat()));
    });
    fc.assert(property, { seed: 1 });
  });
});
