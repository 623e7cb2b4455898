import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import * as z from 'zod/mini';
import { TARGETS } from './built-in';
import { parseUse, readMachine } from './read-machine';
import { resolveTarget } from './resolve-target';
import { machineSchema } from './schema';

const file = (uses: string, rest = '') =>
  `{ "name": "m", "units": { "alu": 1 }, "classes": { "alu": { "latency": 1, "uses": ${uses} } }${rest} }`;

describe('readMachine', () => {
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
    ['['.repeat(50_000), '[', 'limit of 200'],
  ])('points at the fault in file %#', (json, culprit, cause) => {
    const { machine, diagnostics } = readMachine(json);
    expect(machine).toBeUndefined();
    expect(diagnostics.map(({ span, message }) => [json.slice(span.start, span.end), message])).toEqual([
      [culprit, expect.stringContaining(cause)],
    ]);
  });

  it('answers a damaged file with a machine or a diagnostic', () => {
    const { json } = TARGETS[0];
    const patch = fc.constantFrom('', '"', '{', '}', '[', ']', ',', ':', '-', '.5', 'null', '/*');
    const property = fc.property(fc.nat(json.length), fc.nat(20), patch, (at, length, text) => {
      const { machine, diagnostics } = readMachine(json.slice(0, at) + text + json.slice(at + length));
      expect(machine === undefined).toBe(diagnostics.length > 0);
    });
    fc.assert(property, { seed: 1, numRuns: 300 });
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
  });

  it('defaults to the teaching machine', () => {
    expect(resolveTarget(undefined).machine?.hardwareLoop).toEqual({ counter: 'implicit', bits: 64 });
  });

  it('lists the choices for an unknown id', () => {
    expect(resolveTarget('vax').diagnostics[0].message).toContain('vliw4, scalar');
  });
});
