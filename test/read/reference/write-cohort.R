# Saves a synthetic cohort as CSV, and as an SPSS user would have it: coded diagnoses with labels, and a user-missing code.
# Run from the repository root: Rscript test/read/reference/write-cohort.R
library(haven)
set.seed(1)
ill <- rep(0:1, 60)
cohort <- data.frame(
  id = sprintf("%03d", seq_along(ill)),
  diagnosis = c("Bipolar", "Schizophrenia")[ill + 1],
  Störung = round(rnorm(120, 1.2 * ill), 3),
  speed = replace(round(rnorm(120, 50 - 8 * ill, 9)), c(5, 40), NA),
  rating = rbinom(120, 3, .3 + .3 * ill)
)
write.csv(cohort, "test/read/reference/synthetic-small.csv", row.names = FALSE, quote = FALSE, na = "")
groups <- c(Schizophrenia = 1, Bipolar = 2)
cohort$diagnosis <- labelled(unname(groups[cohort$diagnosis]), groups, label = "Discharge diagnosis")
cohort$speed <- labelled_spss(ifelse(is.na(cohort$speed), 999, cohort$speed), na_values = 999)
cohort$rating <- labelled(cohort$rating, c(absent = 0, mild = 1, moderate = 2, severe = 3))
write_sav(cohort, "test/read/reference/synthetic-small.sav", compress = "byte")
write_sav(cohort, "test/read/reference/synthetic-small.zsav", compress = "zsav")
