/** Ids may hold users' text. These names are legal, and distinct even where letter case does not count. */
export function fileNames(ids: readonly string[], longest = 60): string[] {
  const taken = new Set<string>();
  return ids.map((id) => {
    const stem =
      id
        .replace(/[^\p{L}\p{N}]+/gu, '-')
        .replace(/^-|-$/g, '')
        .slice(0, longest - 4) || 'table';
    let name = stem;
    for (let copy = 2; taken.has(name.toLowerCase()); copy++) name = `${stem}-${copy}`;
    taken.add(name.toLowerCase());
    return name;
  });
}
