// The package has no types. This is the part that we use.
declare module 'ml-regression' {
  export class PolynomialRegression {
    constructor(x: number[], y: number[], degree: number);
    /** From the lowest power up. */
    coefficients: number[];
    predict(x: number[]): number[];
  }
}
