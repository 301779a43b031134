// Brings a model of an earlier format up to date. The result is then checked like any other, so nothing is checked here.
import type { Notice } from './notices.js';

type Part = Record<string, unknown>;

/** Changes each object in a list. Anything else is left for the schema to refuse. */
function each(list: unknown, change: (part: Part) => unknown): unknown {
  return Array.isArray(list) ? list.map((part) => (part && typeof part === 'object' ? change(part) : part)) : list;
}

/** Format 1 marked the notices about an index's evidence by how they began. */
function stated(texts: unknown, aboutEvidence?: boolean): unknown {
  if (!Array.isArray(texts)) return texts;
  return texts
    .filter((text) => aboutEvidence === undefined || String(text).startsWith('Local figures:') === aboutEvidence)
    .map((text): Notice => ({ kind: 'stated', text }));
}

function indexFromFormat1(index: Part): Part {
  const { terms, anchor, dispersion, subindices, likelihood, cuts, studyRbr, source, notices, ...rest } = index;
  const rows = each((cuts as Part | null)?.rows, ({ crss, ...counts }) => ({ score: crss, ...counts }));
  return {
    ...rest,
    formula: { terms: each(terms, (term) => ({ kind: 'level' in term ? 'level' : 'perUnit', ...term })) },
    standard: { anchor, dispersion, subindices },
    // These were required, so one that is absent must be refused and not pass as optional.
    evidence: {
      source,
      studyRbr: studyRbr ?? null,
      likelihood: likelihood ?? null,
      cuts: { ...(cuts as Part), rows },
      notices: stated(notices, true),
    },
    notices: stated(notices, false),
  };
}

/** Format 1 kept only each input's least and greatest value. A laboratory value can lie several such spans beyond them. */
function inputFromFormat1(input: Part): Part {
  const { min, max } = (input.observed ?? {}) as Part;
  if (input.range || typeof min !== 'number' || typeof max !== 'number' || !(min < max)) return input;
  const reach = 5 * (max - min);
  return { ...input, plausible: { min: min >= 0 ? Math.max(0, min - reach) : min - reach, max: max + reach } };
}

export function migrate(model: Part): Part {
  if (model.formatVersion !== 1) return model;
  // Only the built-in model was ever published in format 1.
  const isBuiltIn = (model.provenance as Part[] | undefined)?.[0]?.action === 'published';
  return {
    ...model,
    ...(isBuiltIn && { differential: { kind: 'withheld' } }),
    formatVersion: 2,
    inputs: each(model.inputs, inputFromFormat1),
    notices: stated(model.notices),
    indices: each(model.indices, indexFromFormat1),
  };
}
