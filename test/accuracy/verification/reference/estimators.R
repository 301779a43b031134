# Rscript test/accuracy/verification/reference/estimators.R, from the repository root. Writes estimators.json.
# Hunink's and Alonzo and Pepe's estimators from their definitions, with glm, on the synthetic example.
x <- read.csv("data/synthetic-biopsy.csv", na.strings = "")
x$v <- as.numeric(!is.na(x$biopsy))
x$d <- as.numeric(x$biopsy %in% "positive")
x$grade <- findInterval(x$marker, c(1.5, 2.5, 4, 6))
x$zg <- qnorm((rank(x$grade) - 0.5) / nrow(x))
fit <- function(formula, rows) predict(glm(formula, binomial, x[rows, ], epsilon = 1e-12), x, type = "response")
figures <- function(case, other) {
  wins <- outer(x$grade, x$grade, ">") + outer(x$grade, x$grade, "==") / 2
  list(auc = drop(case %*% wins %*% other) / sum(case) / sum(other),
       sensitivity = sum(case[x$grade >= 3]) / sum(case), specificity = sum(other[x$grade < 3]) / sum(other))
}
hunink <- fit(d ~ factor(grade) + scan, x$v == 1)
risk <- fit(d ~ zg + I(zg^2) + scan, x$v == 1)
w <- x$v / fit(v ~ factor(grade) + scan, TRUE)
blend <- function(trust) figures(trust * x$d + (1 - trust) * risk, trust * (1 - x$d) + (1 - trust) * (1 - risk))
midP <- function(k, n) sapply(c(0.025, 0.975), function(p)
  uniroot(function(t) pbinom(k, n, t, lower.tail = FALSE) + dbinom(k, n, t) / 2 - p, c(0, 1), tol = 1e-12)$root)
jsonlite::write_json(list(
  hunink = figures(hunink, 1 - hunink), inverseWeighting = figures(w * x$d, w * (1 - x$d)),
  fullImputation = blend(0), meanScoreImputation = blend(x$v), semiparametricEfficient = blend(w),
  midP = list(naiveSensitivity = midP(50, 55), npv = midP(35, 40))
), "test/accuracy/verification/reference/estimators.json", auto_unbox = TRUE, digits = 10, pretty = TRUE)
