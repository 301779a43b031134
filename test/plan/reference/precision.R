# Rscript test/plan/reference/precision.R > test/plan/reference/precision.json
# The formulas of Riley et al. (2021) with R's own integration, and Wilson's interval from prop.test.
z <- qnorm(.975)
validate <- expand.grid(auc = c(.65, .8, .93), prevalence = c(.05, .3, .7))
validate$forAuc <- mapply(function(C, p) {
  n <- 2:1e5
  se <- sqrt(C * (1 - C) * (1 + (n / 2 - 1) * (1 - C) / (2 - C) + (n / 2 - 1) * C / (1 + C)) / (n^2 * p * (1 - p)))
  n[which(z * se <= .05)[1]]
}, validate$auc, validate$prevalence)
validate$forSlope <- mapply(function(C, p) {
  s <- sqrt(2) * qnorm(C)
  density <- function(x) p * dnorm(x, qlogis(p) + s^2 / 2, s) + (1 - p) * dnorm(x, qlogis(p) - s^2 / 2, s)
  I <- sapply(0:2, function(k) integrate(function(x) x^k * dlogis(x) * density(x), -30, 30, rel.tol = 1e-11)$value)
  ceiling(I[1] / ((.1 / z)^2 * (I[1] * I[3] - I[2]^2)))
}, validate$auc, validate$prevalence)
accuracy <- expand.grid(sensitivity = c(.5, .8, .9, .98), margin = c(.03, .05, .1))
accuracy$cases <- mapply(function(rate, margin) {
  n <- 2
  while (diff(suppressWarnings(prop.test(rate * n, n, correct = FALSE))$conf.int) > 2 * margin) n <- n + 1
  n
}, accuracy$sensitivity, accuracy$margin)
cat(jsonlite::toJSON(list(validate = validate, accuracy = accuracy), digits = NA), "\n")
