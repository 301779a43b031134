/** Whether a file that may be a description or a sheet is the description. */
export function isJsonFile(name: string, bytes: Uint8Array): boolean {
  return /\.json$/i.test(name) || /^\s*\{/.test(new TextDecoder().decode(bytes.subarray(0, 100)));
}
