/** Writes to standard output, waiting for a slow reader. */
export async function print(text: string | Uint8Array): Promise<void> {
  await new Promise((written) => process.stdout.write(text, written));
}

/** Notices go to standard error, so that they never mix with a result. */
export function notify(text: string): void {
  process.stderr.write(`${text}\n`);
}

export function terminalWidth(): number {
  return Math.min(process.stdout.columns || 100, 110);
}
