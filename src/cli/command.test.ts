import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { Readable } from 'node:stream';
import { text } from 'node:stream/consumers';
import { build } from 'vite';
import { afterAll, afterEach, beforeAll, describe, expect, test, vi } from 'vitest';
import { LIMITS, TARGET_IDS, compile, decodeLink, serializeDocument } from '../../wasm-free-core';
import { runCommand } from './command';
import { FORMATS } from './emit';

vi.mock('../../wasm-free-core', async (original) => {
  const engine = await original();
  return { ...engine, compile: vi.fn(engine.compile) };
});

const GRAPH = 'digraph g { a [op=load]; b [op=mul]; c [op=store]; a -> b -> c }';

const loopThat = (name, work) => `
define void @${name}(i32 %n, ptr %p) {
entry:
  br label %body
body:
  %i = phi i32 [ 0, %entry ], [ %next, %body ]
  %at = getelementptr inbounds i32, ptr %p, i32 %i
  %x = load i32, ptr %at
  ${work}
  %next = add nsw i32 %i, 1
  %more = icmp slt i32 %next, %n
  br i1 %more, label %body, label %done
done:
  ret void
}`;
const MODULE = `declare void @log(i32)
${loopThat('logs', 'call void @log(i32 %x)')}
${loopThat('squares', '%y = mul i32 %x, %x\n  store i32 %y, ptr %at')}`;

const folder = mkdtempSync(join(tmpdir(), 'loopstage-'));
afterAll(() => rmSync(folder, { recursive: true }));
afterEach(() => vi.unstubAllEnvs());

function file(name, content) {
  writeFileSync(join(folder, name), content);
  return join(folder, name);
}

async function run(args, input = '') {
  const result = { out: '', err: '' };
  const status = await runCommand(args, {
    stdin: () => Readable.from([Buffer.from(input)]),
    out: (written) => (result.out += written),
    err: (written) => (result.err += written),
  });
  return { ...result, status };
}

const report = async (args, input) => JSON.parse((await run([...args, '--emit', 'json'], input)).out);

test.each([
  [['-'], ' \n', 'the input is empty'],
  [['http://127.0.0.1:5173/'], '', 'cut short'],
])('%j with nothing in it is bad input', async (args, input, cause) => {
  expect(await run(args, input)).toMatchObject({ status: 1, err: expect.stringContaining(cause) });
});

describe('results', () => {
  test('a declined loop has its reason and place, and the others go on', async () => {
    const { status, out, err } = await run(['-'], MODULE);
    expect({ status, err }).toEqual({ status: 0, err: '' });
    expect(out).toMatch(/Function logs.*\n +Declined: .*\(line 10, column 3\)/);
    expect(out).toMatch(/Function squares.*\n +Pipelined/);
  });

  test('output that cannot say that a loop was declined leaves a note', async () => {
    const { status, out, err } = await run(['-', '--emit', 'llvm'], MODULE);
    expect(status).toBe(0);
    expect(out).toContain('\nkernel:');
    expect(err).toMatch(/^<stdin>:10:3: note: logs\/body was declined/);
  });

  test.each([
    ['svg', /^<svg [^]*<\/svg>\n$/],
    ['latex', /\\begin\{tabular\}/],
  ])('--emit %s prints the table, and why a declined loop has none', async (format, form) => {
    const { status, out } = await run(['-', '--emit', format], MODULE);
    expect(status).toBe(0);
    expect(out).toMatch(form);
    expect(out).toMatch(/logs\/body was declined[^]*squares\/body[^]*kernel/);
  });

  test('the options reach the engine', async () => {
    const { loops } = await report(['-', '--function', 'squares', '--ii', '3', '--no-verify'], MODULE);
    expect(loops).toMatchObject([
      { function: 'squares', schedule: { ii: 3 }, verification: { status: 'skipped' } },
    ]);

    const passesOnly = await report(
      ['-', '--passes', 'hardware-loops', '--hardware-loops', 'register'],
      MODULE,
    );
    expect(passesOnly.loops).toEqual([]);
    expect(passesOnly.llvm).toContain('llvm.loop.decrement.reg');
  });

  test('the target is an id or a file', async () => {
    const classes = Object.fromEntries(
      ['load', 'mul', 'store'].map((name) => [name, { latency: 1, uses: [['u', 'u@1']] }]),
    );
    const machine = file('m.json', JSON.stringify({ name: 'M', units: { u: 1 }, classes }));
    expect((await report(['-', '--target', machine], GRAPH)).loops[0].resMII).toBe(6);
    expect((await report(['-', '--target', 'scalar'], GRAPH)).loops[0].resMII).toBe(3);
  });

  test('one loop can be written as a graph and read again', async () => {
    const { out } = await run(['-', '--loop', 'squares/body', '--emit', 'dot'], MODULE);
    const [, original] = (await report(['-'], MODULE)).loops;
    expect((await report(['-'], out)).loops[0].schedule).toEqual(original.schedule);
  });

  test.each([
    ['UTF-8 with a mark', Buffer.from(`\ufeff${GRAPH}`)],
    ['UTF-16', Buffer.from(`\ufeff${GRAPH}`, 'utf16le')],
    ['big-endian UTF-16', Buffer.from(`\ufeff${GRAPH}`, 'utf16le').swap16()],
  ])('%s is read', async (_, bytes) => {
    expect(await run([file('g.txt', bytes)])).toEqual(await run(['-'], GRAPH));
  });

  test('a result that fails verification is printed, with status 3', async () => {
    const { analysis } = compile({ source: GRAPH });
    const verification = { status: 'failed', reason: 'another result', runs: 1, trips: [2] };
    vi.mocked(compile).mockReturnValueOnce({
      analysis: { ...analysis, loops: [{ ...analysis.loops[0], verification }] },
    });
    expect(await run(['-', '--emit', 'llvm'], GRAPH)).toEqual({
      status: 3,
      out: analysis.llvm,
      err: expect.stringContaining('error: g/loop failed verification: another result'),
    });
  });
});

describe('links and saved documents', () => {
  test('a link holds the source, the options and the schedule, and can be the input', async () => {
    const { out } = await run(['-', '--ii', '2', '--emit', 'link'], GRAPH);
    expect(decodeLink(out).document).toMatchObject({
      source: GRAPH,
      options: { ii: 2 },
      schedules: [{ loop: 'g/loop', ii: 2 }],
    });
    expect((await report([out.trim()])).loops[0].schedule.ii).toBe(2);
  });

  test('a link points at --site, or else at LOOPSTAGE_SITE', async () => {
    vi.stubEnv('LOOPSTAGE_SITE', 'https://example.org/a/#old');
    expect((await run(['-', '--emit', 'link'], GRAPH)).out).toMatch(/^https:\/\/example.org\/a\/#v1\./);
    expect((await run(['-', '--emit', 'link', '--site', 'https://example.org/b/'], GRAPH)).out).toContain(
      '/b/#v1.',
    );
  });

  test("a document's choices hold until a flag overrides them", async () => {
    const placements = [
      ['a', 0, 0],
      ['b', 4, 0],
      ['c', 8, 0],
    ];
    const schedules = [{ loop: 'g/loop', ii: 5, placements }];
    const saved = file(
      'saved.json',
      serializeDocument({ version: 1, source: GRAPH, options: { verify: false }, schedules, view: {} }),
    );
    expect((await report([saved])).loops).toMatchObject([
      { schedule: { ii: 5 }, verification: { status: 'skipped' } },
    ]);
    expect((await report([saved, '--ii', '2'])).loops[0].schedule.ii).toBe(2);
  });
});

describe('refusals', () => {
  test.each([
    ['bad source', () => [file('bad.dot', 'digraph {\n  a -> \n}')], /bad\.dot:3:1: error: .*\n\}\n\^\n/],
    ['a missing file', () => [join(folder, 'none.ll')], /none\.ll:1:1: error: .*no such file/],
    ['a folder', () => [folder], /error: cannot read/],
    ['bitcode', () => [file('a.bc', 'BC\xc0\xde\0\0')], /bitcode/],
    ['too large a file', () => [file('big.ll', ' '.repeat(LIMITS.sourceBytes + 1))], /limit of 8 MB/],
    ['a bad machine', () => ['-', '--target', file('bad.json', '{\n  "name" 3\n}')], /bad\.json:2:10: error/],
    ['a newer document', () => [file('new.json', '{"version": 9}')], /newer version/],
    ['a cut link', () => ['https://example.org/#v1.AAAA'], /cut short/],
    ['an unknown function', () => ['-', '--function', 'h'], /no function "h"/],
  ])('%s has status 1, and still a report', async (_, args, message) => {
    expect(await run(args(), GRAPH)).toEqual({ status: 1, out: '', err: expect.stringMatching(message) });
    expect(await report(args(), GRAPH)).toMatchObject({
      version: 1,
      diagnostics: [{ severity: 'error' }],
      loops: [],
    });
  });

  test.each([
    ['', /missing required argument/],
    ['- extra', /too many arguments/],
    ['- --emit pdf', /summary, json/],
    ['- --target z80', /vliw4, scalar/],
    ['- --passes inline', /canonicalize/],
    ['- --ii 0', /from 1 to the limit of 4096/],
    ['- --ii 2.5', /whole number/],
    ['- --site example', /https:/],
    ['- --loop nowhere', /g\/loop/],
    ['- --shedule', /unknown option/],
  ])('"%s" has status 2', async (args, message) => {
    expect(await run(args.split(' ').filter(Boolean), GRAPH)).toEqual({
      status: 2,
      out: '',
      err: expect.stringMatching(message),
    });
  });
});

describe('the built command, away from node_modules', () => {
  const outDir = join(folder, 'built');
  const start = (...args) => spawn(process.execPath, [join(outDir, 'loopstage.js'), ...args]);
  const wide = `digraph { ${Array.from({ length: 1000 }, (_, index) => `n${index}`).join(' ')} }`;

  beforeAll(async () => {
    await build({
      configFile: 'vite.cli.config.ts',
      logLevel: 'error',
      build: { outDir, emptyOutDir: false },
    });
    file('package.json', '{ "type": "module" }');
  }, 120_000);

  test('tells its version', async () => {
    expect(await text(start('--version').stdout)).toMatch(/^\d+\.\d+\.\d+\n$/);
  });

  // Between them these load every part, and every machine that the build has read ahead.
  test.each([
    ...TARGET_IDS.map((id) => ['src/examples/madd.c', '--target', id, '--emit', 'asm']),
    ...FORMATS.filter((format) => format !== 'json').map((format) => [
      'src/examples/clang-o2.ll',
      '--emit',
      format,
    ]),
    ['src/examples/heuristic-misses.dot', '--scheduler', 'exact'],
    [
      'src/examples/madd.c',
      '--target',
      'wasm-free-core/target/models/itanium2.json',
      '--expander',
      'kernel-only',
    ],
  ])('answers as its source does: %s %s %s', async (...args) => {
    const { out, status } = await run(args);
    expect(status).toBe(0);
    expect(await text(start(...args).stdout)).toBe(out);
  });

  test('writes the whole of a report that is larger than a pipe', async () => {
    const command = start('-', '--emit', 'json', '--no-verify');
    command.stdin.end(wide);
    expect(JSON.parse(await text(command.stdout)).loops[0].ops).toHaveLength(1000);
  });

  test('is quiet when its reader goes away', async () => {
    const command = start(file('wide.dot', wide), '--emit', 'json', '--no-verify');
    command.stdout.destroy();
    const [err, [status]] = await Promise.all([text(command.stderr), once(command, 'exit')]);
    expect({ err, status }).toEqual({ err: '', status: 0 });
  });
});

test('the command runs from source, as `npm run cli` starts it', async () => {
  const child = spawn(process.execPath, ['--import', 'tsx', 'src/cli/from-source.ts', '-']);
  child.stdin.end(GRAPH);
  expect(await text(child.stdout)).toContain('1 loop seen');
});
