# Rscript lasso.R FILE ROWS PREDICTORS MIXING dense|sparse. The file holds doubles: the outcome, then each column.
suppressMessages(library(glmnet))
args <- commandArgs(TRUE)
rows <- as.integer(args[2])
predictors <- as.integer(args[3])
input <- file(args[1], "rb")
y <- readBin(input, "double", rows)
x <- matrix(readBin(input, "double", rows * predictors), rows)
close(input)
if (args[5] == "sparse") x <- Matrix::Matrix(x, sparse = TRUE)
folds <- (seq_len(rows) - 1) %% 10 + 1

times <- c()
while (length(times) < 2 || (length(times) < 6 && sum(times) < 10)) {
  used <- system.time(cv <- cv.glmnet(x, y, family = "binomial", alpha = as.numeric(args[4]), foldid = folds))
  times <- c(times, used[["user.self"]] + used[["sys.self"]])
}
cat(jsonlite::toJSON(digits = NA, auto_unbox = TRUE, list(
  seconds = median(times[-1]), lambda = cv$lambda, best = cv$index[1] - 1,
  intercept = unname(cv$glmnet.fit$a0), coefficients = unname(t(as.matrix(cv$glmnet.fit$beta)))
)))
