# Rscript test/numeric/reference/diagnostics.R: synthetic draws, with what posterior and loo make of them.
library(posterior)
library(loo)
set.seed(1)
chain <- function(n, phi) as.numeric(stats::filter(rnorm(n), phi, "recursive"))
four <- function(make) signif(sapply(1:4, make), 5)
chains <- list(
  independent = four(function(i) rnorm(200)),
  sticky = four(function(i) chain(300, 0.9)),
  alternating = four(function(i) chain(200, -0.6)),
  shifted = four(function(i) rnorm(100) + (i == 4)),
  wider = four(function(i) rnorm(100) * (1 + 2 * (i == 4))),
  heavy = four(function(i) rcauchy(200)),
  tied = four(function(i) round(chain(200, 0.5)))
)
convergence <- lapply(chains, function(x) {
  list(draws = as.numeric(x), rhat = rhat(x), bulkEss = ess_bulk(x), tailEss = ess_tail(x))
})

# The chances of five patterns under 600 draws, from steady to heavy-tailed, and how many people have each.
counts <- c(40, 25, 9, 3, 1)
model <- function(centre) signif(sapply(c(0.1, 0.3, 0.8, 1.5, 3), function(sd) plogis(rnorm(600, centre - sd, sd))), 5)
chances <- list(model(-1), model(-1.1))
fits <- lapply(chances, function(x) suppressWarnings(loo(log(x[, rep(1:5, counts)]), r_eff = 1)))
comparison <- loo_compare(fits)
models <- Map(function(x, fit) {
  list(
    chances = t(x), logDensity = fit$pointwise[cumsum(counts), "elpd_loo"], paretoK = pareto_k_values(fit)[cumsum(counts)],
    elpd = fit$estimates["elpd_loo", 1], standardError = fit$estimates["elpd_loo", 2]
  )
}, chances, fits)

jsonlite::write_json(
  list(
    versions = paste("posterior", packageVersion("posterior"), "and loo", packageVersion("loo")),
    convergence = convergence, counts = counts, models = models,
    difference = comparison[2, "elpd_diff"], differenceError = comparison[2, "se_diff"]
  ),
  "test/numeric/reference/diagnostics.json", digits = NA, auto_unbox = TRUE
)
