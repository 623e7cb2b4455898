import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import * as z from 'zod/mini';
import { TARGETS, suggestTarget } from './built-in';
import { parseUse, readMachine } from './read-machine';
import { resolveTarget } from './resolve-target';
import { machineSchema } from './schema';

const file = (uses: string, rest = '') =>
  `{ "name": "m", "units": { "alu": 1 }, "classes": { "alu": { "latency": 1, "uses": ${uses} } }${rest} }`;

const rule = (fields: string) => file('[[]]', `, "rules": [{ ${fields}, "class": "alu" }]`);

describe('readMachine', () => {
  it('writes out repeated uses', () => {
    const { machine } = readMachine(file('[["alu*2@1..2"]]').replace('"alu": 1', '"alu": 2'));
    expect(machine?.classes.get('alu')?.uses[0].map(({ offset }) => offset)).toEqual([1, 1, 2, 2]);
  });

  it('fills in the defaults', () => {
    expect(readMachine(`\uFEFF// a comment\n${file('[["alu", "alu@2"], []]')}`).machine).toEqual({
      name: 'm',
      description: '',
      units: new Map([['alu', 1]]),
      unitLabels: new Map(),
      classes: new Map([['alu', { latency: 1, uses: [[parseUse('alu'), { unit: 'alu', offset: 2 }], []] }]]),
      addressing: { indexScales: [] },
      predication: false,
      nonFaultingLoads: false,
      registerBits: 64,
      rules: [],
      bypasses: [],
    });
  });

  it('takes any name for a unit or a class', () => {
    const { machine } = readMachine(file('[["alu"]]').replaceAll('alu', '__proto__'));
    expect(machine?.classes.get('__proto__')?.uses).toEqual([[{ unit: '__proto__', offset: 0 }]]);
  });

  it.each([
    ['{ "name" "m" }', '"m"', 'expected a colon'],
    ['', '', 'expected a value'],
    ['[]', '[]', 'must be an object'],
    ['{ "name": "m", "units": {} }', '{ "name": "m", "units": {} }', '"classes" is missing'],
    [file('[[]]', ', "colour": 1'), '"colour"', 'unknown key'],
    [file('[[]]', ', "name": "n"'), '"name"', 'given twice'],
    [file('[[]]', ', "hardwareLoop": { "bits": 16 }'), '16', 'must be 32 or 64'],
    [file('[[]]', ', "unitLabels": { "mem": "memory" }'), '"mem"', 'unknown unit'],
    [file('[[]]', ', "addressing": { "offset": { "min": 4, "max": 0 } }'), '4', 'above "max"'],
    [file('[]'), '[]', 'must not be empty'],
    [file('["alu"]'), '"alu"', 'each entry of "uses" must be a list'],
    [file('[["mem"]]'), '"mem"', 'unknown unit'],
    [file('[["alu@-1"]]'), '"alu@-1"', 'unit@k'],
    [file('[["alu@4097"]]'), '"alu@4097"', 'limit of 4096'],
    [file('[["alu", "alu@0"]]'), '["alu", "alu@0"]', 'can never fit'],
    [file('[[]]').replace('"latency": 1', '"latency": 5000'), '5000', 'limit of 4096'],
    [file('[[]]').replace('"alu": 1', '"alu": 0'), '0', 'at least 1'],
    [file('[[]]').replace('"alu": 1', '"a b": 1'), '"a b"', "unit's name"],
    [file('[["alu@3..1"]]'), '"alu@3..1"', 'unit@k'],
    [file('[["alu*2"]]'), '["alu*2"]', 'can never fit'],
    [file('[["alu*99999999999@0..9"]]'), '"alu*99999999999@0..9"', 'limit of 100000'],
    [rule('"match": "madd(a, b)"'), '"madd(a, b)"', 'unknown operation "madd"'],
    [rule('"match": "add(a, b"'), '"add(a, b"', 'expected "," or ")"'],
    [rule('"match": "add(a,)"'), '"add(a,)"', 'expected a name'],
    [rule('"match": "add:s16"'), '"add:s16"', 'is not a type'],
    [rule('"match": "add(a, #big)"'), '"add(a, #big)"', 'is not a constant'],
    [rule('"match": "add(load(p), b)"'), '"add(load(p), b)"', 'only be the outermost'],
    [rule(`"match": "${'add('.repeat(9999)}"`), `"${'add('.repeat(9999)}"`, 'at most 6'],
    [rule('"match": "add(a, b)", "late": { "acc": 1 }'), '"acc"', 'no operand'],
    [rule('"match": "add(a, b)", "overwrites": "acc"'), '"acc"', 'no operand'],
    [file('[[]]', ', "rules": [{ "match": "add", "class": "mac" }]'), '"mac"', 'unknown class'],
    [file('[[]]', ', "bypasses": [{ "to": ["br"], "latency": 0 }]'), '"br"', 'unknown class'],
    ['['.repeat(50_000), '[', 'limit of 200'],
  ])('points at the fault in file %#', (json, culprit, cause) => {
    const { machine, diagnostics } = readMachine(json);
    expect(machine).toBeUndefined();
    expect(diagnostics.map(({ span, message }) => [json.slice(span.start, span.end), message])).toEqual([
      [culprit, expect.stringContaining(cause)],
    ]);
  });

  it('answers a damaged file with a machine or a diagnostic', () => {
    const whole: unknown = JSON.parse(TARGETS.find(({ id }) => id === 'ultrasparc')?.json ?? '');
    const json = JSON.stringify(
      whole,
      (key, value: unknown[]) => (key === 'templates' ? value.slice(0, 8) : value),
      2,
    );
    const patch = fc.constantFrom('', '"', '{', '}', '[', ']', ',', ':', '-', '.5', 'null', '/*');
    const property = fc.property(fc.nat(json.length), fc.nat(20), patch, (at, length, text) => {
      const { machine, diagnostics } = readMachine(json.slice(0, at) + text + json.slice(at + length));
      expect(machine === undefined).toBe(diagnostics.length > 0);
    });
    fc.assert(property, { seed: 1, numRuns: 150 });
  });

  it('has a JSON Schema that requires only three keys', () => {
    expect(z.toJSONSchema(machineSchema, { io: 'input' })).toMatchObject({
      required: ['name', 'units', 'classes'],
      properties: { units: { description: expect.stringContaining('How many') } },
    });
  });
});

describe('resolveTarget', () => {
  it.each(TARGETS)('reads $id', ({ id, name }) => {
    expect(resolveTarget(id)).toMatchObject({ machine: { name }, diagnostics: [] });
    expect(resolveTarget(id).machine?.card?.sources).not.toEqual([]);
  });

  it.each([
    ['hexagon-unknown-linux-musl', 'hexagon'],
    ['thumbv8.1m.main-unknown-none-eabihf', 'cortex-m55'],
    ['sparcv9-sun-solaris', 'ultrasparc'],
    ['x86_64-pc-linux-gnu', undefined],
  ])('takes %s for %s', (triple, id) => expect(suggestTarget(triple)).toBe(id));

  it('defaults to the teaching machine', () => {
    expect(resolveTarget(undefined).machine?.hardwareLoop).toMatchObject({ counter: 'implicit', bits: 64 });
  });

  it('lists the choices for an unknown id', () => {
    expect(resolveTarget('vax').diagnostics[0].message).toContain('vliw4, scalar');
  });
});
