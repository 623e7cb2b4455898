// The text of one function, written block by block.

export type Incoming = readonly [value: string, from: string];

interface PhiText {
  readonly name: string;
  readonly type: string;
  readonly incoming: readonly Incoming[];
}

interface BlockText {
  readonly phis: PhiText[];
  readonly lines: string[];
  terminator?: string;
}

export class FunctionText {
  readonly declarations = new Set<string>();
  /** The block that is being written. */
  label = 'entry';
  private readonly blocks = new Map<string, BlockText>();
  private readonly order = ['entry'];
  private names = 0;

  private block(label: string): BlockText {
    const block = this.blocks.get(label) ?? { phis: [], lines: [] };
    this.blocks.set(label, block);
    return block;
  }

  fresh(stem: string): string {
    return `${stem}${this.names++}`;
  }

  begin(label: string): void {
    this.label = label;
    this.order.push(label);
  }

  add(line: string, label = this.label): void {
    this.block(label).lines.push(line);
  }

  /** Returns the name of the result. */
  emit(instruction: string, label = this.label): string {
    const name = this.fresh('%t');
    this.add(`${name} = ${instruction}`, label);
    return name;
  }

  phi(label: string, name: string, type: string, incoming: readonly Incoming[]): void {
    this.block(label).phis.push({ name, type, incoming });
  }

  /** Returns the label of the block that it ends. */
  end(terminator: string): string {
    this.block(this.label).terminator = terminator;
    return this.label;
  }

  jump(target: string): string {
    return this.end(`br label %${target}`);
  }

  branch(condition: string, ifTrue: string, ifFalse: string): string {
    return this.end(`br i1 ${condition}, label %${ifTrue}, label %${ifFalse}`);
  }

  /** As in unoptimised code, each variable gets a stack slot. Only the result of `&&` stays a phi. */
  moveToStack(): void {
    for (const block of [...this.blocks.values()])
      for (const { name, type, incoming } of block.phis.splice(0))
        if (type === 'i1') block.phis.push({ name, type, incoming });
        else {
          const slot = `${name}.addr`;
          this.block('entry').lines.unshift(`${slot} = alloca ${type}`);
          block.lines.unshift(`${name} = load ${type}, ptr ${slot}`);
          for (const [value, from] of incoming) this.add(`store ${type} ${value}, ptr ${slot}`, from);
        }
  }

  text(signature: string): string {
    const phiLine = ({ name, type, incoming }: PhiText): string =>
      `${name} = phi ${type} ${incoming.map(([value, from]) => `[ ${value}, %${from} ]`).join(', ')}`;
    const blocks = this.order.map((label) => {
      const { phis, lines, terminator } = this.block(label);
      return [`${label}:`, ...phis.map(phiLine), ...lines, terminator].join('\n  ');
    });
    return [`define ${signature} {`, ...blocks, '}', ...this.declarations, ''].join('\n');
  }
}
