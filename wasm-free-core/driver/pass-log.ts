import type { Func } from '../ir/module';
import { printFunction } from '../ir/printer';
import type { PassRecord } from '../results';

type Subject = Pick<PassRecord, 'name' | 'function' | 'loop'>;

/** What a pass has to say for itself. One from IR to IR also leaves the function before and after. */
type Account = Partial<Pick<PassRecord, 'stats' | 'remarks' | 'changed'>> & {
  readonly before?: Func;
  readonly after?: Func;
};

/** Times the passes and keeps what each one did. */
export class PassLog {
  readonly records: PassRecord[] = [];
  private readonly accounts: Account[] = [];

  constructor(private readonly now: () => number) {}

  run<T>(subject: Subject, pass: () => T, account: (result: T) => Account = () => ({})): T {
    const started = this.now();
    const result = pass();
    const ms = this.now() - started;
    const given = account(result);
    const { stats = {}, remarks = [], changed } = given;
    this.records.push({ ...subject, ms, stats, remarks, changed });
    this.accounts.push(given);
    return result;
  }

  code(index: number): { before: string; after: string } | undefined {
    const { before, after } = this.accounts.at(index) ?? {};
    return before && after && { before: printFunction(before), after: printFunction(after) };
  }
}
