import { version } from '../core/version.js';
import { missingMarks } from '../data/cells.js';
import { scoreKindOf, scoreKinds, scoreWords } from '../data/match-column.js';
import { aroundLabel, noAnswers } from '../data/missing-codes.js';
import { named } from '../model/expression.js';
import { levelSpellings } from '../model/levels.js';
import { noticeTexts } from '../model/notices.js';
import { wrap } from '../report/text.js';
import { takesTruthValues } from '../scoring/checks.js';
import { isCodedOneAndTwo, isFinding, oneAndTwoProblem } from '../scoring/one-and-two.js';
import type { Entry } from './checks.js';
import { allowedText } from './entries.js';
import { type Dialect, print, printStep, resultsOf } from './formula.js';
import type { Program } from './program.js';

/** In ASCII, so that the script means the same in every locale. */
function quote(text: string): string {
  const escaped = text
    .replace(/["\\]/g, '\\$&')
    .replace(/[^ -~]/gu, (sign) => `\\U{${sign.codePointAt(0)!.toString(16)}}`);
  return `"${escaped}"`;
}

const vector = (texts: Iterable<string>): string => `c(${[...texts].map(quote).join(', ')})`;
const comment = (text: string): string => wrap(text, 110).replace(/^/gm, '# ');

const dialect: Dialect = {
  blank: 'NA',
  number: String,
  name: (name) => name,
  text: quote,
  spell: (before, whole, after) => `paste0(${before}, sprintf("%.0f", ${whole}), ${after})`,
  isBlank: (of) => `is.na(${of})`,
  isEmpty: (key) => `cells[["${key}"]]$empty`,
  exp: (of) => `exp(${of})`,
  abs: (of) => `abs(${of})`,
  round: (of) => `floor(${of} + 0.5)`,
  indicator: (condition) => `(${condition})`,
  operators: { '=': '==', and: '&', or: '|' },
  choose: (condition, then, otherwise) => `ifelse(${condition}, ${then},\n    ${otherwise})`,
};

/** A script for base R that defines `diffdx_score`, and scores a CSV file when it is run by Rscript. */
export function rScript({ model, entries, rates, steps, notes }: Program): string {
  const stated = rates.filter((rate) => rate.stated !== undefined);
  const defaults =
    stated.length > 0
      ? `setNames(c(${stated.map((rate) => rate.stated).join(', ')}), ${vector(stated.map(({ group }) => group))})`
      : 'NULL';
  const results = resultsOf(steps).map(({ name }) => name);
  const needed = model.indices.map(({ formula: { terms } }) =>
    vector(entries.filter(({ name }) => terms.some(({ input }) => input === name)).map(({ key }) => key)),
  );
  const column = ({ key, name, aliases = [], levels, yesNo, suffixes, unit, ...entry }: Entry): string =>
    `    "${key}" = list(names = ${vector([name, ...aliases])}${levels ? `, levels = list(${levelSpellings({ levels, yesNo }).map(vector).join(', ')})` : ''}${isFinding({ name, levels, yesNo, ...entry }) ? ', yes_no = TRUE' : ''}${suffixes ? `, suffixes = ${vector(suffixes)}` : ''}${scoreKindOf(unit) ? `, kind = ${quote(scoreKindOf(unit)!)}` : ''}${!levels && takesTruthValues({ name, ...entry }) ? ', logical = TRUE' : ''})`;
  return `${[`${model.name}. Written by diffdx ${version}.`, ...notes].map(comment).join('\n')}
#
# In R:        source("FILE.R"); scores <- diffdx_score(patients, base_rates = c(A = 30, B = 45))
# In a shell:  Rscript FILE.R patients.csv scores.csv [A=30 B=45]
#
# The columns that are read:
${entries.map((entry) => comment(`${entry.name}: ${allowedText(entry) || 'a number'}`)).join('\n')}

# One row of results for each row of data. base_rates has a count or share for each diagnosis.
diffdx_score <- function(data, base_rates = ${defaults}) {
  cells <- diffdx_read(data, list(
${entries.map(column).join(',\n')}
  ), needed = list(${needed.join(', ')}))
  rates <- diffdx_rates(base_rates, list(${rates.map(({ group }) => vector([group, ...(model.groups.find(({ name }) => name === group)!.aliases ?? [])])).join(', ')}))
${rates.map(({ name }, at) => `  ${name} <- rep(rates[${at + 1}], nrow(data))`).join('\n')}
${entries.map(({ key, value }) => `  ${value} <- cells[["${key}"]]$value`).join('\n')}

${steps.map((step) => `  ${step.name} <- ${printStep(step, dialect)}`).join('\n')}

  data.frame(${wrap(results.join(', '), 100).replaceAll('\n', '\n    ')}, stringsAsFactors = FALSE)
}

diffdx_key <- function(text) tolower(gsub("[[:space:]]+", " ", trimws(enc2utf8(text))))

# The kind of score that each column's name, or else its label, says that it holds of a scale.
diffdx_kinds <- function(data, spellings) {
  loose <- function(text) gsub("[][ _.()\\U{2010}-\\U{2015}\\U{2212}-]", "", diffdx_key(text), perl = TRUE)
  patterns <- setNames(${vector(scoreKinds.map(([, { source }]) => source))}, ${vector(scoreKinds.map(([kind]) => kind))})
  vapply(seq_along(data), function(at) {
    name <- diffdx_key(names(data)[at])
    breaks <- gregexpr("[ _.([-]|(?<=[0-9])[[:alpha:]]", name, perl = TRUE)[[1]]
    before <- loose(substring(name, 1, breaks - 1))
    after <- loose(substring(name, breaks))
    label <- toString(attr(data[[at]], "label", exact = TRUE))
    inLabel <- regmatches(label, regexpr("\\\\b(T|raw)[- ]scores?\\\\b|[(](T|raw)[)]", label, ignore.case = TRUE))
    marks <- c(after[before %in% loose(spellings)], before[after %in% loose(spellings)], loose(inLabel))
    marks <- gsub(${quote(scoreWords.source)}, "", marks)
    names(patterns)[match(TRUE, vapply(patterns, function(pattern) any(grepl(pattern, marks)), TRUE))]
  }, "")
}

diffdx_column <- function(data, spellings, kind) {
  # Beside RC6_raw, a plain RC6 is likely to be the T score.
  marked <- if (!is.null(kind)) which(diffdx_kinds(lapply(data, function(cells) NA), spellings) == kind)
  if (length(marked) > 1) stop("Several columns could be ", spellings[1], ". Rename or remove one.", call. = FALSE)
  if (length(marked) == 1) return(marked)
  key <- ${model.ignorePunctuation ? 'function(text) gsub("[ _.\\U{2010}-\\U{2015}\\U{2212}-]", "", diffdx_key(text), perl = TRUE)' : 'diffdx_key'}
  # read.csv and data.frame change names, as make.names does.
  for (spelling in c(spellings, make.names(spellings))) {
    found <- which(key(names(data)) == key(spelling))
    renumbered <- any(sprintf("%s.1", setdiff(names(data)[found], spellings)) %in% names(data))
    if (length(found) > 1 || renumbered) stop("Several columns could be ", spellings[1], ". Rename or remove one.", call. = FALSE)
    if (length(found) == 0) next
    held <- diffdx_kinds(data[found], spellings)
    if (isTRUE(held != kind)) stop(spellings[1], " is needed as a ", kind, ", but its label says ", held, ".", call. = FALSE)
    return(found)
  }
  NA_integer_
}

${readers}
if (sys.nframe() == 0 && !interactive() && length(commandArgs(TRUE)) > 0) {
  words <- commandArgs(TRUE)
  if (length(words) < 2 || file.exists(words[2])) stop("Name a CSV file to read, and a new one to write.", call. = FALSE)
  widths <- count.fields(words[1], sep = ",", quote = '"', comment.char = "")
  if (length(unique(na.omit(widths))) > 1) stop("The file's rows differ in their number of commas.", call. = FALSE)
  patients <- read.csv(words[1], check.names = FALSE, colClasses = "character", encoding = "UTF-8")
  names(patients) <- sub("^\\U{feff}", "", names(patients))
  pairs <- words[-(1:2)]
  given <- if (length(pairs) > 0) list(setNames(as.numeric(sub(".*=", "", pairs)), sub("=[^=]*$", "", pairs)))
  scores <- do.call(diffdx_score, c(list(patients), given))
  # The apostrophe keeps a spreadsheet from running an id as a formula.
  ids <- lapply(patients[tolower(names(patients)) == "id"], function(id) sub("^([[:space:]]*[-=+@])", "'\\\\1", id))
  write.csv(data.frame(c(list(row = seq_len(nrow(scores))), ids, scores)), words[2], row.names = FALSE, na = "")
  message(paste(${vector([model, ...model.indices].flatMap(noticeTexts))}, collapse = "\\n"))
}
`;
}

const readers = `diffdx_read <- function(data, columns, needed) {
  found <- vapply(columns, function(column) diffdx_column(data, column$names, column$kind), 0L)
  if (anyDuplicated(na.omit(found))) stop("Two inputs match one column. Read the file with check.names = FALSE.", call. = FALSE)
  if (all(vapply(needed, function(keys) anyNA(found[keys]), TRUE))) {
    absent <- columns[is.na(found) & names(found) %in% unlist(needed)]
    stop("There is no column ", toString(vapply(absent, function(column) column$names[1], "")), ".", call. = FALSE)
  }
  cells <- Map(function(column, at) diffdx_cells(if (is.na(at)) rep(NA, nrow(data)) else data[[at]], column), columns, found)
  # Taken for a patient, a row of units would let values in another unit pass.
  first <- vapply(data, function(own) diffdx_key(as.character(own[1])), "")
  unread <- vapply(cells, function(own) isFALSE(own$empty[1]) && is.na(own$value[1]), TRUE)
  if (nrow(data) > 1 && any(unread) && all(vapply(cells, function(own) is.na(own$value[1]), TRUE)) && !any(grepl("^[-+.0-9]+$", first)))
    stop("The first row seems to hold units. See that they are the model's, and then remove it.", call. = FALSE)
  cells
}

# A text input's value is the position of its level. What cannot be read is NA, but not empty.
diffdx_cells <- function(cells, column) {
  plain <- if (is.factor(cells)) as.character(cells) else as.vector(unclass(cells))
  text <- diffdx_key(as.character(plain))
  empty <- is.na(cells) | toupper(text) %in% ${vector(missingMarks)}
  codes <- text
  labels <- attr(cells, "labels")
  if (!is.null(labels)) {
    parts <- strsplit(gsub(${quote(aroundLabel.source)}, "", diffdx_key(names(labels)), perl = TRUE), " ?/ ?")
    no_answers <- strsplit(${quote(noAnswers)}, ",")[[1]]
    empty <- empty | plain %in% labels[vapply(parts, function(own) length(own) > 0 && all(own %in% no_answers), TRUE)]
  }
  if (!is.null(column$levels)) {
    labelled <- match(plain, labels)
    if (!is.null(labels)) text <- ifelse(is.na(labelled), text, diffdx_key(names(labels)[labelled]))
    value <- rep(seq_along(column$levels), lengths(column$levels))[match(text, diffdx_key(unlist(column$levels)))]
  } else if (is.numeric(plain)) {
    value <- ifelse(is.finite(plain), as.numeric(plain), NA)
  } else {
    suffixed <- sub("^.*[0-9] ?", "", text) %in% tolower(column$suffixes)
    text[suffixed] <- sub("[^0-9]*$", "", text[suffixed])
    value <- match(text, if (isTRUE(column$logical)) c("false", "true")) - 1
    numbers <- grepl("^[-+]?([0-9]+[.]?[0-9]*|[.][0-9]+)(e[-+]?[0-9]+)?$", text)
    value[numbers] <- as.numeric(text[numbers])
  }
  count <- function(of, code) sum(suppressWarnings(as.numeric(of[!empty])) == code, na.rm = TRUE)
  if (isTRUE(column$yes_no) && ${print(
    isCodedOneAndTwo(({ code, evenIfLabelled }) => named(`count(${evenIfLabelled ? 'codes' : 'text'}, ${code})`)),
    dialect,
    true,
  )})
    stop("The column ", column$names[1], ${quote(` ${oneAndTwoProblem}`)}, call. = FALSE)
  list(empty = empty, value = ifelse(empty, NA, value))
}

diffdx_rates <- function(base_rates, groups) {
  rates <- rep(NA_real_, length(groups))
  for (at in seq_along(base_rates)) {
    name <- diffdx_key(as.character(names(base_rates)[at]))
    group <- which(vapply(groups, function(spellings) any(name %in% diffdx_key(spellings)), TRUE))
    rate <- base_rates[[at]]
    if (length(group) != 1 || !is.na(rates[group]) || !is.numeric(rate) || !is.finite(rate) || rate < 0)
      stop("base_rates takes one number, 0 or more, for each of: ", toString(vapply(groups, "[", "", 1)), ".", call. = FALSE)
    rates[group] <- rate
  }
  if (length(unique(rates[which(rates > 0)] < 1)) > 1) stop("base_rates mixes counts with shares. Give all as counts, or all below 1.", call. = FALSE)
  rates
}
`;
