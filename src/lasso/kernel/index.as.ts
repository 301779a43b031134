// What ../kernel.ts describes. Objects cross as their addresses, and all of them last until `release`.
import { DenseMatrix } from './dense.as';
import { Design } from './design.as';
import { Fit } from './fit.as';
import { Rows } from './rows.as';
import { isSparse, SparseMatrix } from './sparse.as';
import { Standardiser } from './standardise.as';
import { Doubles, Integers, Singles } from './vectors.as';

export function release(): void {
  heap.reset();
}

export function createDesign(rows: i32, predictors: i32): Design {
  return new Design(rows, predictors);
}

export function signsOf(design: Design): Singles {
  return design.signs;
}

export function addColumn(design: Design, column: Singles, lassoShare: f64, ridgeShare: f64): void {
  design.add(column, lassoShare, ridgeShare);
}

export function createStandardiser(design: Design): Standardiser {
  return new Standardiser(design);
}

export function orderOf(standardiser: Standardiser): Integers {
  return standardiser.order;
}

export function inputOf(standardiser: Standardiser): Doubles {
  return standardiser.input;
}

export function summaryOf(standardiser: Standardiser): Doubles {
  return standardiser.summary;
}

export function standardise(standardiser: Standardiser): Singles | null {
  return standardiser.standardise();
}

/** Call it once all columns are added. */
export function createRows(design: Design): Rows {
  return new Rows(design, isSparse(design) ? new SparseMatrix(design) : new DenseMatrix(design));
}

export function createFit(rows: Rows, heldOutFrom: i32, heldOutTo: i32, spent: Fit | null): Fit {
  return new Fit(rows, heldOutFrom, heldOutTo, spent);
}

export function solve(fit: Fit, lambda: f64, tolerance: f64): bool {
  return fit.solve(lambda, tolerance);
}

export function betaOf(fit: Fit): Doubles {
  return fit.beta;
}

export function lossOf(fit: Fit): f64 {
  return fit.trainingLoss();
}

export function lambdaOf(fit: Fit): f64 {
  return fit.lambda();
}

export function heldOutDeviance(fit: Fit): f64 {
  return fit.heldOutDeviance();
}
