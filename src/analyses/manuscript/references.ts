/** Every work that a report may cite, in Vancouver style. */
const works = {
  alonzoPepe:
    'Alonzo TA, Pepe MS. Assessing accuracy of a continuous screening test in the presence of verification bias. J R Stat Soc Ser C Appl Stat. 2005;54:173-190.',
  beggGreenes:
    'Begg CB, Greenes RA. Assessment of diagnostic tests when disease verification is subject to selection bias. Biometrics. 1983;39:207-215.',
  buderer:
    'Buderer NM. Statistical methodology: I. Incorporating the prevalence of disease into the sample size calculation for sensitivity and specificity. Acad Emerg Med. 1996;3:895-900.',
  croninVickers:
    'Cronin AM, Vickers AJ. Statistical methods to correct for verification bias in diagnostic studies are inadequate when there are few false negatives: a simulation study. BMC Med Res Methodol. 2008;8:75.',
  cronbach: 'Cronbach LJ. Coefficient alpha and the internal structure of tests. Psychometrika. 1951;16:297-334.',
  delong:
    'DeLong ER, DeLong DM, Clarke-Pearson DL. Comparing the areas under two or more correlated receiver operating characteristic curves: a nonparametric approach. Biometrics. 1988;44:837-845.',
  efron: 'Efron B. Better bootstrap confidence intervals. J Am Stat Assoc. 1987;82:171-185.',
  feldt:
    'Feldt LS, Woodruff DJ, Salih FA. Statistical inference for coefficient alpha. Appl Psychol Meas. 1987;11:93-103.',
  firth: 'Firth D. Bias reduction of maximum likelihood estimates. Biometrika. 1993;80:27-38.',
  hoffmanGelman:
    'Hoffman MD, Gelman A. The No-U-Turn sampler: adaptively setting path lengths in Hamiltonian Monte Carlo. J Mach Learn Res. 2014;15:1593-1623.',
  holm: 'Holm S. A simple sequentially rejective multiple test procedure. Scand J Stat. 1979;6:65-70.',
  huiWalter: 'Hui SL, Walter SD. Estimating the error rates of diagnostic tests. Biometrics. 1980;36:167-171.',
  jewsbury: 'Jewsbury PA. Diagnostic test score validation with a fallible criterion. Appl Psychol Meas.',
  keddie:
    'Keddie SH, Baerenbold O, Keogh RH, et al. Estimating sensitivity and specificity of diagnostic tests using latent class models that account for conditional dependence between tests: a simulation study. BMC Med Res Methodol. 2023;23:58.',
  knappHartung:
    'Knapp G, Hartung J. Improved tests for a random effects meta-regression with a single covariate. Stat Med. 2003;22:2693-2710.',
  mcclish: 'McClish DK. Analyzing a portion of the ROC curve. Med Decis Making. 1989;9:190-195.',
  menton:
    'Menton WH. Development and initial validation of differential diagnostic indices for the MMPI-2-RF. Assessment. doi:10.1177/1073191120978797.',
  nadeauBengio: 'Nadeau C, Bengio Y. Inference for the generalization error. Mach Learn. 2003;52:239-281.',
  newcombe:
    'Newcombe RG. Confidence intervals for an effect size measure based on the Mann-Whitney statistic. Part 2: asymptotic methods and evaluation. Stat Med. 2006;25:559-573.',
  pavlou:
    'Pavlou M, Ambler G, Qu C, Seaman SR, White IR, Omar RZ. An evaluation of sample size requirements for developing risk prediction models with binary outcomes. BMC Med Res Methodol. 2024;24:146.',
  price:
    'Price D, Knerr S, Personnaz L, Dreyfus G. Pairwise neural network classifiers with probabilistic outputs. Adv Neural Inf Process Syst. 1994;7.',
  qu: 'Qu Y, Tan M, Kutner MH. Random effects models in latent class analysis for evaluating accuracy of diagnostic tests. Biometrics. 1996;52:797-810.',
  rileyDerive:
    'Riley RD, Snell KIE, Ensor J, et al. Minimum sample size for developing a multivariable prediction model: Part II - binary and time-to-event outcomes. Stat Med. 2019;38:1276-1296.',
  rileyPrediction:
    'Riley RD, Higgins JPT, Deeks JJ. Interpretation of random effects meta-analyses. BMJ. 2011;342:d549.',
  rileyRSquared:
    'Riley RD, Van Calster B, Collins GS. A note on estimating the Cox-Snell R² from a reported C statistic (AUROC) to inform sample size calculations for developing a prediction model with a binary outcome. Stat Med. 2021;40:859-864.',
  rileyValidate:
    'Riley RD, Debray TPA, Collins GS, et al. Minimum sample size for external validation of a clinical prediction model with a binary outcome. Stat Med. 2021;40:4230-4251.',
  roganGladen:
    'Rogan WJ, Gladen B. Estimating prevalence from the results of a screening test. Am J Epidemiol. 1978;107:71-76.',
  stard:
    'Bossuyt PM, Reitsma JB, Bruns DE, et al. STARD 2015: an updated list of essential items for reporting diagnostic accuracy studies. BMJ. 2015;351:h5527.',
  steyerbergHarrell:
    'Steyerberg EW, Harrell FE. Prediction models need appropriate internal, internal-external, and external validation. J Clin Epidemiol. 2016;69:245-247.',
  tibshirani: 'Tibshirani R. Regression shrinkage and selection via the lasso. J R Stat Soc Series B. 1996;58:267-288.',
  tripod:
    'Collins GS, Moons KGM, Dhiman P, et al. TRIPOD+AI statement: updated guidance for reporting clinical prediction models that use regression or machine learning methods. BMJ. 2024;385:e078378.',
  vanCalster:
    'Van Calster B, McLernon DJ, van Smeden M, Wynants L, Steyerberg EW. Calibration: the Achilles heel of predictive analytics. BMC Med. 2019;17:230.',
  vehtariLoo:
    'Vehtari A, Gelman A, Gabry J. Practical Bayesian model evaluation using leave-one-out cross-validation and WAIC. Stat Comput. 2017;27:1413-1432.',
  vehtariRhat:
    'Vehtari A, Gelman A, Simpson D, Carpenter B, Bürkner PC. Rank-normalization, folding, and localization: an improved R-hat for assessing convergence of MCMC. Bayesian Anal. 2021;16:667-718.',
  vickersElkin:
    'Vickers AJ, Elkin EB. Decision curve analysis: a novel method for evaluating prediction models. Med Decis Making. 2006;26:565-574.',
  wilson:
    'Wilson EB. Probable inference, the law of succession, and statistical inference. J Am Stat Assoc. 1927;22:209-212.',
  youden: 'Youden WJ. Index for rating diagnostic tests. Cancer. 1950;3:32-35.',
  zouDonner:
    'Zou GY, Donner A. Construction of confidence limits about effect measures: a general approach. Stat Med. 2008;27:1693-1702.',
  zouHastie:
    'Zou H, Hastie T. Regularization and variable selection via the elastic net. J R Stat Soc Series B. 2005;67:301-320.',
};

export type Work = keyof typeof works;

/** Gives `[1]` or `[2,3]`. A work gets its number when it is first cited, so call it in the order of the text. */
export type Cite = (...works: Work[]) => string;

export function referenceTo(work: Work): string {
  return works[work];
}

export function bibliography(): { cite: Cite; cited(): string[] } {
  const order: Work[] = [];
  const numberOf = (work: Work): number => order.indexOf(work) + 1 || order.push(work);
  return {
    cite: (...some) =>
      `[${some
        .map(numberOf)
        .sort((a, b) => a - b)
        .join()}]`,
    cited: () => order.map(referenceTo),
  };
}
