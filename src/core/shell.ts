/** `sh` stands for the shells of macOS and Linux, and `cmd` for Windows's Command Prompt. */
export type Shell = 'sh' | 'cmd' | 'powershell';

/** What a shell would still act on between double quotes, and how it takes such a word instead. */
const quoting: Record<Shell, { active: RegExp; quote(word: string): string }> = {
  sh: {
    active: /["`!]|\$(?!$|,)|\\(?![\p{L}\p{N}_. -])/u,
    quote: (word) => `'${word.replaceAll("'", `'\\''`)}'`,
  },
  cmd: {
    active: /"|\\$/,
    quote: (word) => `"${word.replace(/(\\*)("|$)/g, '$1$1$2$2')}"`,
  },
  powershell: {
    active: /["“”„`]|\$(?!$|,)/,
    quote: (word) => `'${word.replace(/['‘’‚‛]/g, '$&$&')}'`,
  },
};

/** Nearly every word is written so that all three shells read it alike. PowerShell would split a bare `a,b` or `-a.b`. */
export function shellWord(word: string, shell: Shell = 'sh'): string {
  if (/^(\w[\w./-]*|-[\w-]*)$/.test(word)) return word;
  const { active, quote } = quoting[shell];
  return active.test(word) ? quote(word) : `"${word}"`;
}

export function shellLine(words: readonly string[], shell?: Shell): string {
  return words.map((word) => shellWord(word, shell)).join(' ');
}
