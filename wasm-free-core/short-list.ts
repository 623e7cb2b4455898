/**
 * The list with one more member, which may be the same list. A first `push` reserves room for 17, and a long loop has
 * thousands of lists that never get a third member.
 */
export function grown<T>(list: T[] | undefined, member: T): T[] {
  if (list === undefined || list.length === 0) return [member];
  if (list.length === 1) return [list[0], member];
  list.push(member);
  return list;
}
