# Rscript test/indices/reference/against.R > test/indices/reference/against.json
# Comparisons of scores on asah.csv and heart.csv. The scores are made up; test/shared/against.test.ts defines the same.
suppressMessages({library(pROC); library(boot); library(jsonlite)})
curve <- function(y, x) roc(y, x, levels = c(0, 1), direction = "<", quiet = TRUE)
logistic <- function(formula) glm(formula, binomial, control = list(epsilon = 1e-12))
interval <- function(y, x) as.numeric(ci.auc(curve(y, x), method = "delong"))[c(2, 1, 3)]

# A score has `x`, which is high for the target; `call`, at its cut; and perhaps `p`, its probability.
describe <- function(y, s) {
  figures <- list(auc = interval(y, s$x), sensitivity = mean(s$call[y == 1]), specificity = mean(!s$call[y == 0]))
  if (is.null(s$p)) return(c(figures, netBenefit = mean(s$call & y) - mean(s$call & !y) * 0.3 / 0.7))
  odds <- qlogis(s$p)
  c(figures, netBenefit = mean(s$p >= 0.3 & y) - mean(s$p >= 0.3 & !y) * 0.3 / 0.7, brier = mean((s$p - y)^2),
    intercept = unname(coef(logistic(y ~ offset(odds)))), slope = unname(coef(logistic(y ~ odds))[2]))
}
paired <- function(a, b) {
  counts <- table(factor(a, c(TRUE, FALSE)), factor(b, c(TRUE, FALSE)))
  # Bonett and Price (2012): add one to each discordant count, and two to the total.
  n <- length(a) + 2; first <- (counts[1, 2] + 1) / n; second <- (counts[2, 1] + 1) / n
  limits <- first - second + c(-1, 1) * qnorm(0.975) * sqrt((first + second - (first - second)^2) / n)
  list(difference = c(mean(a) - mean(b), limits), onlyFirst = counts[1, 2], onlySecond = counts[2, 1], chiSquareP = mcnemar.test(counts)$p.value,
       p = binom.test(counts[1, 2], counts[1, 2] + counts[2, 1])$p.value)
}
adds <- function(y, added, known) {
  z <- as.numeric(scale(added))
  both <- logistic(y ~ z + known)
  test <- anova(logistic(y ~ known), both, test = "LRT")
  r <- rank(known, ties.method = "min") / length(known)
  curved <- anova(logistic(y ~ known + r + I(r^2)), logistic(y ~ z + known + r + I(r^2)), test = "LRT")
  list(chiSquare = test$Deviance[2], p = test$`Pr(>Chi)`[2], curvedP = curved$`Pr(>Chi)`[2],
       oddsRatio = unname(exp(c(coef(both)[2], confint.default(both)[2, ]))))
}
brier <- function(gaps) {
  set.seed(1)
  draws <- boot(gaps, function(x, i) mean(x[i]), R = 50000)
  list(brier = mean(gaps), brierLimits = boot.ci(draws, type = "bca", L = gaps - mean(gaps))$bca[4:5])
}
compare <- function(y, ...) {
  scores <- list(...)
  kept <- Reduce(`&`, lapply(scores, function(s) !is.na(s$x)))
  y <- y[kept]
  scores <- lapply(scores, function(s) lapply(s, function(values) values[kept]))
  own <- scores[[1]]
  differences <- lapply(scores[-1], function(s) {
    test <- roc.test(curve(y, own$x), curve(y, s$x), method = "delong", paired = TRUE)
    c(list(auc = c(-diff(unname(test$estimate)), test$conf.int), p = test$p.value,
           sensitivity = paired(own$call[y == 1], s$call[y == 1]), specificity = paired(!own$call[y == 0], !s$call[y == 0]),
           indexAdds = adds(y, own$x, s$x), otherAdds = adds(y, s$x, own$x)),
      if (!is.null(s$p)) brier((own$p - y)^2 - (s$p - y)^2))
  })
  adjusted <- p.adjust(sapply(differences, `[[`, "p"), "holm")
  for (i in seq_along(differences)) differences[[i]]$adjustedP <- adjusted[i]
  list(n = length(y), scores = lapply(scores, describe, y = y), differences = differences)
}
equation <- function(odds, cut) list(x = round(odds, 12), call = round(odds, 12) >= cut, p = plogis(odds))

a <- read.csv("../shared/data/asah.csv")
poor <- as.integer(a$outcome == "Poor")
youden <- min(coords(curve(poor, a$ndka), "best")$threshold)
asah <- compare(poor,
  equation(-4.1 + 0.6 * a$wfns + 2.1 * a$s100b + 0.02 * a$age, -0.5),
  equation(-1.6 + 1.5 * (a$wfns >= 4) + 0.5 * (a$age > 60) + 1 * (a$s100b > 0.2), -0.1),
  list(x = a$s100b, call = a$s100b >= 0.22),
  list(x = a$ndka, call = a$ndka >= youden))

h <- read.csv("../shared/data/heart.csv")
# This one gives the log odds of no disease, and calls that from 0.25 up.
healthy <- round(-1.5 + 0.03 * h$max_heart_rate - 0.04 * h$age - 1 * (h$sex == "male"), 12)
heart <- compare(as.integer(h$diagnosis == "disease"),
  equation(-2.6 + 1.9 * (h$chest_pain == "asymptomatic") + 1.1 * h$exercise_angina + 0.6 * h$st_depression + 1.2 * (h$sex == "male"), 0),
  list(x = -healthy, call = healthy < 0.25, p = plogis(-healthy)),
  list(x = -h$max_heart_rate, call = h$max_heart_rate <= 140),
  list(x = h$cholesterol, call = h$cholesterol >= 240))
cat(toJSON(list(asah = asah, heart = heart), digits = NA, auto_unbox = TRUE, pretty = TRUE))
