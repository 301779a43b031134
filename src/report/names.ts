/** Each odd part is a name such as VRIN-r or MMPI-2-RF, which a browser or Word would break at a hyphen. */
export function splitAtNames(text: string): string[] {
  return text.split(/(\b[A-Z]\w{0,11}(?:-(?:\w{1,2}|[A-Z\d]{3,4})\b){1,3})/);
}
