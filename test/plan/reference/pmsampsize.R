# Rscript test/plan/reference/pmsampsize.R > test/plan/reference/pmsampsize.json
# pmsampsize 1.1.3 finds R-squared by simulating a million patients, so that is done once for each AUC and prevalence.
library(pmsampsize)
rows <- list()
for (auc in c(.65, .7, .8, .89, .95)) for (prevalence in c(.05, .174, .3, .5)) {
  invisible(capture.output(first <- pmsampsize("b", cstatistic = auc, prevalence = prevalence, parameters = 24)))
  for (predictors in c(3, 10, 24, 60)) {
    plan <- pmsampsize("b", csrsquared = first$rsquared, prevalence = prevalence, parameters = predictors)
    if (predictors == 24) stopifnot(plan$sample_size == first$sample_size)
    rows[[length(rows) + 1]] <- data.frame(auc, prevalence, predictors, rSquared = first$rsquared, patients = plan$sample_size)
  }
}
cat(jsonlite::toJSON(do.call(rbind, rows), digits = NA), "\n")
