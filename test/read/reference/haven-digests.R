# Digests of haven's reading of the outside SPSS files, which are not ours to copy.
# Run from the repository root: Rscript test/read/reference/haven-digests.R
library(haven)
digest <- function(lines) {
  path <- tempfile()
  writeLines(enc2utf8(lines), path, useBytes = TRUE)
  unname(tools::md5sum(path))
}
# Numbers are compared bit for bit.
spelled <- function(x) {
  text <- if (inherits(x, "POSIXct")) sub("T00:00:00", "", format(x, "%Y-%m-%dT%H:%M:%S", tz = "UTC"))
    else if (inherits(x, c("Date", "hms"))) as.character(x)
    else if (is.character(x)) as.vector(unclass(x))
    else vapply(as.double(unclass(x)), function(v) paste(writeBin(v, raw(), endian = "big"), collapse = ""), "")
  ifelse(is.na(x), "<missing>", text)
}
described <- function(x) {
  labels <- attr(x, "labels", exact = TRUE)
  pairs <- if (length(labels)) paste(spelled(unname(labels)), names(labels))
  list(cells = digest(spelled(x)), labels = digest(c(attr(x, "label", exact = TRUE), pairs, "")))
}
paths <- Sys.glob("../shared/data/saved-files/*.sav")
files <- setNames(lapply(paths, function(path) lapply(read_sav(path), described)), basename(paths))
jsonlite::write_json(files, "test/read/reference/haven-digests.json", auto_unbox = TRUE, pretty = TRUE)
