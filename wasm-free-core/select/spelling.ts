/** Constants, types and comparisons as a C programmer would write them. */
import { type Type, typeText } from '../ir/types';
import type { Constant } from '../ir/values';

/** The fewest digits that name this float. */
function floatText(value: number, type: Type): string {
  const round = type.kind === 'float' && type.bits < 64 ? Math.fround : Number;
  for (let digits = 1; digits <= 6; digits++) {
    const short = Number(value.toPrecision(digits));
    if (round(short) === value) return String(short);
  }
  return String(Number(value.toPrecision(5)));
}

export function constantText(value: Constant): string {
  switch (value.kind) {
    case 'int':
      return value.type.bits === 1 ? String(value.value !== 0n) : String(value.value);
    case 'float':
      return floatText(value.value, value.type);
    case 'global':
      return value.name;
    case 'zero':
      return value.type.kind === 'pointer' ? 'NULL' : '0';
    case 'aggregate': {
      const lanes = new Set(value.elements.map((lane) => (lane.kind === 'local' ? '…' : constantText(lane))));
      return lanes.size === 1 ? [...lanes][0] : '{…}';
    }
    case 'undef':
    case 'poison':
      return value.kind;
    default:
      return '…';
  }
}

const INT_NAMES = new Map([
  [1, 'bool'],
  [8, 'char'],
  [16, 'short'],
  [32, 'int'],
  [64, 'long'],
]);

export function typeName(type: Type, unsigned: boolean): string {
  const name = type.kind === 'int' ? INT_NAMES.get(type.bits) : undefined;
  return name === undefined ? typeText(type) : `${unsigned ? 'u' : ''}${name}`;
}

const COMPARISONS = new Map(Object.entries({ eq: '==', ne: '!=', lt: '<', le: '<=', gt: '>', ge: '>=' }));

export const comparisonSymbol = (predicate: string): string =>
  COMPARISONS.get(predicate.slice(-2)) ?? predicate;
