import fc from 'fast-check';

const UNITS = ['alu', 'mem', 'float'] as const;

/** Machine files, as JSON: narrow and wide, with blocking and alternative units and any mixture of aids. */
export function arbitraryMachine(): fc.Arbitrary<string> {
  const count = fc.integer({ min: 1, max: 4 });
  const alternative = fc
    .tuple(fc.constantFrom(...UNITS), fc.constantFrom<number[]>([], [], [], [1], [1, 2], [3]))
    .map(([unit, later]) => ['issue', unit, ...later.map((cycles) => `${unit}@${cycles}`)]);
  const operationClass = fc.record({
    latency: fc.constantFrom(1, 2, 3, 4, 6, 0),
    uses: fc.array(alternative, { minLength: 1, maxLength: 2 }),
  });
  // A branch that blocked a unit could keep the next iteration from beginning right after it.
  const branch = fc.record({
    latency: fc.constantFrom(1, 2),
    uses: fc.constantFrom([['issue']], [['issue', 'alu']]),
  });
  const classes = ['alu', 'mul', 'div', 'load', 'store', 'fadd', 'fmul', 'convert', 'compare'];
  const range = { min: fc.constantFrom(-64, -4, 0), max: fc.constantFrom(63, 4), scaled: fc.boolean() };
  return fc
    .record(
      {
        name: fc.constant('Generated'),
        units: fc.record({ issue: fc.constantFrom(4, 8, 2, 1), alu: count, mem: count, float: count }),
        classes: fc.record(
          {
            ...Object.fromEntries(classes.map((name) => [name, operationClass])),
            alu: operationClass,
            branch,
          },
          { requiredKeys: ['alu', 'branch'] },
        ),
        addressing: fc.record(
          {
            offset: fc.record(range),
            indexScales: fc.subarray([1, 2, 4, 8]),
            postIncrement: fc.record({ ...range, byRegister: fc.boolean(), latency: fc.constantFrom(1, 2) }),
          },
          { requiredKeys: [] },
        ),
        hardwareLoop: fc.record({
          counter: fc.constantFrom('implicit', 'register'),
          bits: fc.constantFrom(64, 32),
        }),
        predication: fc.boolean(),
        nonFaultingLoads: fc.boolean(),
      },
      { requiredKeys: ['name', 'units', 'classes'] },
    )
    .map((machine) => JSON.stringify(machine));
}

/** Machines with long latencies and units to spare, which give pipelines of many stages. */
export const arbitraryDeepMachine = (): fc.Arbitrary<string> =>
  fc
    .record({ latency: fc.integer({ min: 2, max: 5 }), counts: fc.boolean(), nonFaultingLoads: fc.boolean() })
    .map(({ latency, counts, nonFaultingLoads }) => {
      const taking = (cycles: number): object => ({ latency: cycles, uses: [['issue']] });
      return JSON.stringify({
        name: 'Deep',
        units: { issue: 16 },
        classes: {
          alu: taking(1),
          load: taking(latency + 1),
          mul: taking(latency),
          fadd: taking(latency),
          fmul: taking(latency),
        },
        hardwareLoop: counts ? {} : undefined,
        nonFaultingLoads,
      });
    });
