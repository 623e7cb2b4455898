/** C as it was written: what the parser makes and the checker reads. */
import type { Span } from '../../diagnostics';

export type Expression = { readonly span: Span } & (
  | { readonly kind: 'name'; readonly name: string; readonly declared: boolean }
  | { readonly kind: 'number' | 'char'; readonly text: string }
  | { readonly kind: 'string'; readonly parts: readonly string[] }
  | { readonly kind: 'unary'; readonly operator: string; readonly operand: Expression }
  /** `++` and `--`. */
  | {
      readonly kind: 'step';
      readonly operator: string;
      readonly prefix: boolean;
      readonly operand: Expression;
    }
  /** `&&`, `||` and the comma are binary too. A long chain leans left, and is never walked by recursion. */
  | {
      readonly kind: 'binary' | 'assign';
      readonly operator: string;
      readonly left: Expression;
      readonly right: Expression;
      /** On an assignment in parentheses of its own, which say that it is meant. */
      readonly parenthesised?: boolean;
    }
  | {
      readonly kind: 'conditional';
      readonly condition: Expression;
      readonly ifTrue: Expression;
      readonly ifFalse: Expression;
    }
  | { readonly kind: 'index'; readonly base: Expression; readonly index: Expression }
  | { readonly kind: 'member'; readonly base: Expression; readonly name: string; readonly arrow: boolean }
  | { readonly kind: 'call'; readonly callee: Expression; readonly operands: readonly Expression[] }
  | { readonly kind: 'cast'; readonly type: TypeName; readonly operand: Expression }
  | { readonly kind: 'compound-literal'; readonly type: TypeName; readonly initializer: Initializer }
  | { readonly kind: 'sizeof' | 'alignof'; readonly subject: Expression | TypeName }
  | { readonly kind: 'unsupported'; readonly what: string }
);

export type ExpressionOf<K extends Expression['kind']> = Expression & { readonly kind: K };

export interface InitializerList {
  readonly kind: 'list';
  /** A designator is a member's name or an index. */
  readonly items: readonly {
    readonly designators: readonly (string | Expression)[];
    readonly value: Initializer;
  }[];
  readonly span: Span;
}
export type Initializer = Expression | InitializerList;

export interface Qualifiers {
  readonly const?: boolean;
  readonly volatile?: boolean;
  readonly restrict?: boolean;
}

export interface Enumerator {
  readonly name: string;
  readonly value?: Expression;
  readonly span: Span;
}

export type BaseType =
  | { readonly kind: 'basic'; readonly words: readonly string[] }
  | { readonly kind: 'typedef'; readonly name: string }
  | { readonly kind: 'typeof'; readonly subject: Expression | TypeName }
  | {
      readonly kind: 'struct' | 'union';
      readonly tag?: string;
      readonly members?: readonly Declaration[];
      readonly packed?: boolean;
    }
  | { readonly kind: 'enum'; readonly tag?: string; readonly enumerators?: readonly Enumerator[] }
  | { readonly kind: 'unsupported'; readonly what: string };

export interface Specifiers {
  readonly base: BaseType;
  readonly qualifiers: Qualifiers;
  readonly storage?: 'typedef' | 'static' | 'extern';
  readonly span: Span;
}

export type Derivation =
  | { readonly kind: 'pointer'; readonly qualifiers: Qualifiers }
  | { readonly kind: 'array'; readonly qualifiers: Qualifiers; readonly length?: Expression }
  | { readonly kind: 'function'; readonly parameters: readonly TypeName[]; readonly variadic: boolean };

export interface Declarator {
  readonly name?: string;
  /** In the order in which they apply to the base type: `*a[3]` is a pointer, then an array. */
  readonly derivations: readonly Derivation[];
  readonly initializer?: Initializer;
  readonly bitField?: boolean;
  /** Of the name, if there is one. */
  readonly span: Span;
}

/** A parameter, or the type in a cast. */
export interface TypeName {
  readonly kind: 'type';
  readonly specifiers: Specifiers;
  readonly declarator: Declarator;
}

export interface Declaration {
  readonly kind: 'declaration';
  readonly specifiers: Specifiers;
  readonly declarators: readonly Declarator[];
  readonly span: Span;
}

export interface LoopHints {
  readonly disabled?: boolean;
  readonly ii?: number;
  readonly ivdep?: boolean;
  readonly vectorWidth?: number;
  /** 0 stands for a promise that was not made. */
  readonly trips?: { readonly min: number; readonly max: number; readonly multiple: number };
}

export type LoopForm = 'for' | 'while' | 'do';

/** A label is a statement of its own, and `else if` extends a list, so neither counts as nesting. */
export type Statement =
  | Declaration
  | ({ readonly span: Span } & (
      | { readonly kind: 'expression'; readonly expression: Expression }
      | { readonly kind: 'block'; readonly statements: readonly Statement[] }
      | {
          readonly kind: 'if';
          readonly branches: readonly { readonly condition: Expression; readonly body: Statement }[];
          readonly otherwise?: Statement;
        }
      | {
          readonly kind: 'loop';
          readonly form: LoopForm;
          readonly start?: Statement;
          readonly condition?: Expression;
          readonly step?: Expression;
          readonly body: Statement;
          readonly hints: LoopHints;
        }
      | { readonly kind: 'switch'; readonly subject: Expression; readonly body: Statement }
      /** `default` has no value. */
      | { readonly kind: 'case' | 'return'; readonly value?: Expression }
      | { readonly kind: 'label' | 'goto'; readonly name: string }
      | { readonly kind: 'break' | 'continue' }
    ));

export type StatementOf<K extends Statement['kind']> = Statement & { readonly kind: K };

export interface FunctionDefinition {
  readonly kind: 'function';
  readonly specifiers: Specifiers;
  readonly declarator: Declarator;
  readonly body: readonly Statement[];
  readonly span: Span;
}

/** A statement outside any function is part of a bare loop. */
export type TopLevel = FunctionDefinition | Statement;

export type Node = Statement | Initializer;

/** What an expression assigns to. */
export const targetOf = (node: Node): Expression | undefined =>
  node.kind === 'assign' ? node.left : node.kind === 'step' ? node.operand : undefined;

function childrenOf(node: Node): readonly (Node | undefined)[] {
  switch (node.kind) {
    case 'unary':
    case 'step':
    case 'cast':
      return [node.operand];
    case 'binary':
    case 'assign':
      return [node.left, node.right];
    case 'conditional':
      return [node.condition, node.ifTrue, node.ifFalse];
    case 'index':
      return [node.base, node.index];
    case 'member':
      return [node.base];
    case 'call':
      return [node.callee, ...node.operands];
    case 'compound-literal':
      return [node.initializer];
    case 'sizeof':
    case 'alignof':
      return node.subject.kind === 'type' ? [] : [node.subject];
    case 'list':
      return node.items.map(({ value }) => value);
    case 'declaration':
      return node.declarators.flatMap(({ derivations, initializer }) => [
        ...derivations.map((each) => (each.kind === 'array' ? each.length : undefined)),
        initializer,
      ]);
    case 'expression':
      return [node.expression];
    case 'block':
      return node.statements;
    case 'if':
      return [...node.branches.flatMap(({ condition, body }) => [condition, body]), node.otherwise];
    case 'loop':
      return [node.start, node.condition, node.step, node.body];
    case 'switch':
      return [node.subject, node.body];
    case 'case':
    case 'return':
      return [node.value];
    default:
      return [];
  }
}

/** The roots and all that is in them, in source order. `enters` says which nodes to look inside. */
export function nodesIn(
  roots: readonly (Node | undefined)[],
  enters: (node: Node) => boolean = () => true,
): Node[] {
  const nodes: Node[] = [];
  for (const waiting = roots.toReversed(); waiting.length > 0;) {
    const node = waiting.pop();
    if (!node) continue;
    nodes.push(node);
    if (enters(node)) for (const child of childrenOf(node).toReversed()) waiting.push(child);
  }
  return nodes;
}
