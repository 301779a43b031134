# Writes elastic.json: synthetic problems, and cv.glmnet's elastic nets. Run `Rscript elastic.R` in this folder.
library(glmnet)
glmnet.control(thresh = 1e-18, maxit = 1e8)
set.seed(2)

reference <- function(name, rows, predictors, measure, mixing, factors = rep(1, predictors)) {
  z <- matrix(rnorm(rows * predictors), rows) + rnorm(rows)
  y <- rbinom(rows, 1, plogis(z[, 1:4] %*% c(1.5, -1.2, 1, 0.6) - 0.5))
  x <- measure(z)
  folds <- sample(rep_len(1:7, rows))
  lambda <- glmnet(x, y, family = "binomial", alpha = mixing, penalty.factor = factors)$lambda
  cv <- cv.glmnet(x, y, family = "binomial", alpha = mixing, penalty.factor = factors, foldid = folds, lambda = lambda)
  at <- function(k) {
    list(index = k - 1, intercept = unname(cv$glmnet.fit$a0[k]), coefficients = unname(cv$glmnet.fit$beta[, k]))
  }
  list(
    name = name, columns = t(x), outcome = y, mixing = mixing, penaltyFactors = factors, folds = folds - 1,
    lambda = lambda, deviance = cv$cvm, min = at(cv$index[1]), fits = lapply(c(5, 30, length(lambda)), at)
  )
}

scales <- function(z) round(20 + 4 * z)
jsonlite::write_json(path = "elastic.json", digits = I(10), auto_unbox = TRUE, list(
  reference("correlated scales", 120, 12, scales, 0.5),
  reference("many more items than rows", 50, 300, function(z) (z > 0.5) + 0, 0.1),
  reference("rarely endorsed items", 250, 20, function(z) (z > 1.9) + 0, 0.2),
  reference("free and unevenly penalised columns", 100, 10, scales, 0.3, c(0, 1, 3, 1, 0, 0.5, 2, 1, 1, 7)),
  reference("a lasso with free columns", 100, 8, scales, 1, c(1, 0, 1, 1, 2, 2, 0, 1)),
  reference(
    "copies, reversed copies and a constant", 80, 9,
    function(z) cbind(scales(z[, 1:5]), 2 * scales(z[, 1]), 50 - scales(z[, 1]), scales(z[, 2]), 3),
    0.4, c(rep(1, 7), 1.5, 4)
  )
))
