import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { EVERY_CONSTRUCT } from '../testing/every-construct';
import { parseModule } from '../testing/parse';
import { type Module, moduleOf } from './module';
import { printModule, printValue } from './printer';
import { DOUBLE, FLOAT, I32, typeText } from './types';
import { intConstant } from './values';

describe('printModule', () => {
  it('prints every construct as it was read', () => {
    expect(printModule(parseModule(EVERY_CONSTRUCT))).toBe(EVERY_CONSTRUCT);
  });

  it('makes a module without verbatim text stand on its own', () => {
    const { functions, layout } = parseModule(`define void @f() {
        %x = call i32 @pure(ptr @elsewhere)
        %y = call i32 @llvm.ctpop.i32(i32 %x)
        call void (i32, ...) @log(i32 %y, ptr @count)
        ret void
      }
      declare i32 @pure(ptr) readnone`);
    const module: Module = {
      ...moduleOf(functions, layout),
      globals: new Map([
        ['count', { name: 'count', type: I32, constant: false, initializer: intConstant(I32, 3) }],
      ]),
      metadata: new Map([['!0', ['!0', '"int"', '4']]]),
    };
    expect(printModule(module).split('\n')).toEqual(
      expect.arrayContaining([
        '@count = global i32 3',
        'declare i32 @pure(ptr) memory(none) nounwind willreturn',
        'declare i32 @llvm.ctpop.i32(i32)',
        'declare void @log(i32, ...)',
        '@elsewhere = external global i8',
        '!0 = distinct !{!0, !"int", i64 4}',
      ]),
    );
  });
});

describe('printValue', () => {
  it.each([
    [FLOAT, fc.float()],
    [DOUBLE, fc.double()],
  ])('prints a float so that it reads back exactly', (type, numbers) => {
    fc.assert(
      fc.property(numbers, (value) => {
        const { globals } = parseModule(
          `@x = global ${typeText(type)} ${printValue({ kind: 'float', type, value })}`,
        );
        expect(globals.get('x')?.initializer).toMatchObject({ value });
      }),
      { seed: 1, numRuns: 300 },
    );
  });

  it('prints the bits of a half as the number that they stand for', () => {
    expect(printModule(parseModule('@x = global half 0xHC100'))).toBe('@x = global half -2.500000e+00\n');
  });
});
