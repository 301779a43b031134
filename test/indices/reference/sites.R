# Pools by metafor. From the project's root: Rscript test/indices/reference/sites.R > test/indices/reference/sites.json
# Given the JSON of `diffdx derive heart.csv --diagnosis diagnosis --site site`, it prints how far that is from metafor.
suppressMessages({ library(metafor); library(pROC); library(jsonlite) })
heart <- read.csv("../shared/data/heart.csv")

pool <- function(y, se, back = identity) {
  fit <- rma(y, sei = se, method = "REML", test = "knha", control = list(threshold = 1e-12, maxiter = 10000, stepadj = 0.5))
  at <- predict(fit)
  list(estimate = back(at$pred), lower = back(at$ci.lb), upper = back(at$ci.ub),
       prediction = list(lower = back(at$pi.lb), upper = back(at$pi.ub)), tau2 = fit$tau2, i2 = fit$I2 / 100)
}

# `weights` gives a site's weights, by column.
by_site <- function(weights) {
  figures <- sapply(split(heart, heart$site), function(own) {
    w <- unlist(weights(own$site[1]))
    curve <- roc(own$diagnosis == "disease", drop(as.matrix(own[names(w)]) %*% w), direction = "<", quiet = TRUE)
    area <- as.numeric(auc(curve))
    c(qlogis(area), sqrt(var(curve, method = "delong")) / (area * (1 - area)))
  })
  pool(figures[1, ], figures[2, ], plogis)
}

result <- commandArgs(TRUE)
if (length(result) > 0) {
  index <- read_json(result)$indices[[1]]
  theirs <- unlist(by_site(function(name) Filter(function(site) site$name == name, index$sites)[[1]]$fit$weights))
  print(cbind(metafor = theirs, difference = unlist(lapply(index$pooled$auc, function(x) if (!is.character(x)) x))[names(theirs)] - theirs))
} else {
  set.seed(1)
  synthetic <- lapply(1:12, function(at) {
    k <- c(3, 4, 8, 30)[at %% 4 + 1]
    se <- round(runif(k, 0.05, 0.8), 3)
    y <- round(rnorm(k, 1, sqrt(se^2 + c(0, 0.1, 1)[at %% 3 + 1])), 3)
    list(estimates = y, errors = se, commonMargin = qnorm(0.975) / sqrt(sum(1 / se^2)), pooled = pool(y, se))
  })
  cat(toJSON(list(
    oneScale = by_site(function(name) c(max_heart_rate = -1)),
    fixedScore = by_site(function(name) c(exercise_angina = 40, st_depression = 20, age = 1)),
    synthetic = synthetic
  ), digits = 10, auto_unbox = TRUE, pretty = TRUE), "\n")
}
