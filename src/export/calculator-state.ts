/** All that is typed and chosen in the calculator, as text. A page that holds the calculator in a frame may keep it. */
export interface CalculatorState {
  /** The chosen pair's index. Null for the model's first choice: all diagnoses, where it has a differential. */
  index: string | null;
  /** By input. A level stands as its own text. */
  values: [input: string, typed: string][];
  rates: [group: string, typed: string][];
  setAside: string[];
  /** The patient's name or reference. */
  reference: string;
}

/** The event that the calculator sends to its own frame element after every change, with its state as `detail`. */
export const calculatorChange = 'calculatorchange';

/** The event that it sends there when "Next patient" is pressed. */
export const calculatorNext = 'calculatornext';
