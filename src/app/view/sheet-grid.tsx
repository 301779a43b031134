import type { JSX } from 'preact';
import { typedColumns } from '../form/typed-sheet.js';
import type { Session } from '../session.js';

const headings = ['Predictor', 'Condition', 'Points', 'Unit', 'Possible range'];
const examples = [
  ['heart_rate', '> 100', '1.5', 'bpm', '20 to 250'],
  ['prior_clot', 'yes', '1.5'],
  ['age', '65-74', '1'],
];

/** The lines of a score, typed as they stand in the paper. */
export function SheetGrid({ session }: { session: Session }): JSX.Element {
  const sheet = session.form.typed!;
  const place = session.fault?.place;
  const add = (predictor: string, column: number) => (): void => {
    const row = sheet.add(predictor);
    session.changed();
    requestAnimationFrame(() => document.getElementById(`line-${row}-${column}`)?.focus());
  };
  const cell = (text: string, row: number, column: number): JSX.Element => {
    const put = (typed: string): void => {
      sheet.set(row, column, typed);
      session.changed();
    };
    const paste = (event: ClipboardEvent): void => {
      const pasted = event.clipboardData!.getData('text');
      if (!/[\t\n]/.test(pasted.trimEnd())) return;
      event.preventDefault();
      put(pasted);
    };
    return (
      <td key={column}>
        <span aria-hidden="true">{headings[column]}</span>
        <input
          type="text"
          id={`line-${row}-${column}`}
          aria-label={`${headings[column]}, row ${row + 1}`}
          aria-invalid={place?.row === row + 1 && place.column === typedColumns[column]}
          value={text}
          placeholder={sheet.isBlank ? examples[row]?.[column] : undefined}
          spellcheck={false}
          autocomplete="off"
          onInput={({ currentTarget }) => put(currentTarget.value)}
          onPaste={paste}
        />
      </td>
    );
  };
  return (
    <section class="sheet" aria-labelledby="sheet-title">
      <h2 id="sheet-title">The score's lines</h2>
      <p class="help">
        Name each predictor as its column is named in your files. A condition is like <code>&gt; 100</code>,{' '}
        <code>65-74</code>, <code>yes</code>, <code>per unit</code> or a category's name. A risk has its totals as the
        condition, and its percentage as the points.
      </p>
      <table>
        <thead>
          <tr>
            <th scope="col">Row</th>
            {headings.map((heading) => (
              <th key={heading} scope="col">
                {heading}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {sheet.rows.map((cells, row) => (
            <tr key={row}>
              <th scope="row">{row + 1}</th>
              {cells.map((text, column) => cell(text, row, column))}
            </tr>
          ))}
        </tbody>
      </table>
      <div class="buttons">
        <button type="button" onClick={add('(risk)', 1)}>
          Add a published risk
        </button>
        <button type="button" onClick={add('(intercept)', 2)}>
          Add a logistic equation's intercept
        </button>
      </div>
    </section>
  );
}
