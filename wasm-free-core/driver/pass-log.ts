import type { Func } from '../ir/module';
import { printFunction } from '../ir/printer';
import type { PassRecord } from '../results';
import type { PassTrace } from '../transform/traces';

type Subject = Pick<PassRecord, 'name' | 'function' | 'loop'>;

/** What a pass has to say for itself. One from IR to IR also leaves the function before and after. */
type Account = Partial<Pick<PassRecord, 'stats' | 'remarks' | 'changed' | 'off' | 'check'>> & {
  readonly before?: Func;
  readonly after?: Func;
  readonly trace?: () => PassTrace;
};

/** Times the passes and keeps what each one did. */
export class PassLog {
  readonly records: PassRecord[] = [];
  private readonly accounts: Account[] = [];

  constructor(private readonly now: () => number) {}

  run<T>(subject: Subject, pass: () => T, account: (result: T) => Account = () => ({})): T {
    const started = this.now();
    const result = pass();
    this.keep(subject, this.now() - started, account(result));
    return result;
  }

  /** For a pass that did not run. */
  skip(subject: Subject, account: Account): void {
    this.keep(subject, 0, { ...account, changed: false });
  }

  private keep(subject: Subject, ms: number, account: Account): void {
    const { stats = {}, remarks = [], changed, off, check } = account;
    this.records.push({
      ...subject,
      ms,
      stats,
      remarks,
      changed,
      ...(off && { off }),
      ...(check && { check }),
    });
    this.accounts.push(account);
  }

  append(other: PassLog): void {
    for (const record of other.records) this.records.push(record);
    for (const account of other.accounts) this.accounts.push(account);
  }

  code(index: number): { before: string; after: string } | undefined {
    const { before, after } = this.accounts.at(index) ?? {};
    return before && after && { before: printFunction(before), after: printFunction(after) };
  }

  trace(index: number): PassTrace | undefined {
    return this.accounts.at(index)?.trace?.();
  }
}
