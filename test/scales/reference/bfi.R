# Rscript test/scales/reference/bfi.R > test/scales/reference/bfi.json
# Scale scores and reliability of ../shared/data/bfi.csv by psych. The scores are kept as a hash, as the data are not ours.
library(psych)
bfi <- read.csv("../shared/data/bfi.csv")
reversed <- c("A1", "C4", "C5", "E1", "E2", "O2", "O5")

hash <- function(scores) {
  file <- tempfile()
  cat(paste(ifelse(is.na(scores), "NA", sprintf("%.6f", scores)), collapse = ","), file = file)
  unname(tools::md5sum(file))
}

scales <- lapply(c("A", "C", "E", "N", "O"), function(name) {
  items <- paste0(name, 1:5)
  keys <- setNames(list(paste0(ifelse(items %in% reversed, "-", ""), items)), name)
  scored <- scoreItems(keys, bfi[items], impute = "none", min = 1, max = 6)
  means <- scored$scores[, 1]
  gaps <- scored$missing[, 1]
  sums <- scoreItems(keys, bfi[items], impute = "none", totals = TRUE, min = 1, max = 6)$scores[, 1]
  fit <- psych::alpha(as.data.frame(reverse.code(ifelse(items %in% reversed, -1, 1), bfi[items], mini = 1, maxi = 6)))
  unkeyed <- suppressWarnings(psych::alpha(bfi[items], check.keys = TRUE))$keys[[1]]
  list(
    name = name,
    means = hash(means),
    completeSums = hash(ifelse(gaps == 0, sums, NA)),
    proratedSums = hash(ifelse(gaps <= 1, 5 * means, NA)),
    withGaps = sum(gaps > 0),
    alpha = fit$total$raw_alpha,
    feldt = c(fit$feldt$lower.ci[[1]], fit$feldt$upper.ci[[1]]),
    itemTotal = fit$item.stats$r.drop,
    alphaIfDropped = fit$alpha.drop$raw_alpha,
    mean = fit$item.stats$mean,
    sd = fit$item.stats$sd,
    backwards = I(sub("-", "", grep("^-", unkeyed, value = TRUE)))
  )
})
cat(jsonlite::toJSON(list(psych = as.character(packageVersion("psych")), scales = scales), digits = NA, auto_unbox = TRUE, pretty = TRUE), "\n", sep = "")
