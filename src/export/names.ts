/** REDCap advises no more than this, and the other dialects allow more. */
const longest = 26;

/** SPSS's keywords, and the names that our own files use. */
export const reservedInSpss = /^(all|and|by|eq|ge|gt|le|lt|ne|not|or|to|with|diffdx_.*)$/i;

/** REDCap refuses a dictionary with any of these: its own fields, and words that would break its pages' scripts. */
const reservedInRedcap =
  /^(record_id|redcap_.*|event_id|hidden_edit_flag|instance|action|case|catch|class|continue|document|elements|enum|focus|new|return|submit|super|switch|target|throw)$/i;

function legal(name: string, room: number): string {
  const words = name
    .replaceAll('ß', 'ss')
    .normalize('NFKD')
    .replace(/\p{M}/gu, '')
    .match(/[a-z\d]+/gi);
  const stem = words?.join('_') ?? '';
  const safe = /^[a-z]/i.test(stem) && !reservedInSpss.test(stem) && !reservedInRedcap.test(stem) ? stem : `v_${stem}`;
  return safe.slice(0, room).replace(/_$/, '');
}

/**
 * Gives the function that turns any text into a name that is legal in every dialect, and distinct from all earlier ones
 * even where letter case does not count.
 */
export function namer(): (name: string, ending?: string) => string {
  const taken = new Set<string>();
  return (name, ending = '') => {
    for (let copy = 1; ; copy++) {
      const tail = `${copy > 1 ? `_${copy}` : ''}${ending && `_${ending}`}`;
      const candidate = legal(name, longest - tail.length) + tail;

      if (taken.has(candidate.toLowerCase())) continue;
      taken.add(candidate.toLowerCase());
      return candidate;
    }
  };
}

/** Names that are legal as they stand go first, so that `a b` cannot take the name of a real column `a_b`. */
export function keysFor(names: readonly string[], name: (name: string) => string): Map<string, string> {
  const changes = (own: string): number => Number(legal(own, longest) !== own);
  return new Map(names.toSorted((a, b) => changes(a) - changes(b)).map((own) => [own, name(own)]));
}
