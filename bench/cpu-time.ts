/** The result of some work, and its CPU time. That counts the compiler's and collector's threads too. */
export function cpuTimed<Result>(work: () => Result): [result: Result, seconds: number] {
  const start = process.cpuUsage();
  const result = work();
  const { user, system } = process.cpuUsage(start);
  return [result, (user + system) / 1e6];
}
