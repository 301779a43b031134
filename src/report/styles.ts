/** The look of a report, on screen and on paper. All rules hang on `.report`, so it can sit inside another page. */
export const reportStyles = `
.report { color: #1c2630; font: 16px/1.5 system-ui, "Segoe UI", Arial, sans-serif; overflow-wrap: break-word; }
.report h1 { font-size: 1.7rem; line-height: 1.2; margin: 0 0 .3rem; }
.report h2 { font-size: 1.3rem; margin: 2.4rem 0 .8rem; padding-bottom: .3rem; border-bottom: 1px solid #d5dce2; }
.report h3 { font-size: 1.05rem; margin: 1.8rem 0 .5rem; }
.report p, .report li { max-width: 50rem; }
.report .subtitle, .report .small { color: #4d5a66; }
.report .subtitle { margin: 0 0 1.2rem; }
.report .small { font-size: .85rem; margin: .35rem 0 0; }
.report nav { display: flex; flex-wrap: wrap; gap: .2rem 1.1rem; font-size: .9rem; margin-bottom: 1.2rem; }
.report a { color: #005a8e; }
.report .note { margin: .7rem 0; padding: .65rem 1rem; border-left: 4px solid #75808a; background: #f3f5f7; }
.report .note p { margin: 0; max-width: none; }
.report .note.good { border-color: #007a5a; background: #edf7f3; }
.report .note.caution { border-color: #c78500; background: #fdf6e6; }
.report .note.bad { border-color: #b84a00; background: #fcefe8; }
.report figure { margin: 1.4rem 0; }
.report figcaption { font-weight: 600; margin-bottom: .35rem; }
.report .scroll { overflow-x: auto; }
.report table { border-collapse: collapse; font-size: .9rem; font-variant-numeric: tabular-nums; }
.report th, .report td { padding: .22rem .7rem; text-align: left; vertical-align: top; }
.report th { vertical-align: bottom; border-top: 2px solid #1c2630; border-bottom: 1px solid #1c2630; }
.report tbody { border-bottom: 2px solid #1c2630; }
.report tbody tr:nth-child(even) { background: #1c3f630b; }
.report .number { text-align: right; }
.report td.number { white-space: nowrap; }
.report .plots { display: grid; grid-template-columns: repeat(auto-fill, minmax(min(100%, 24rem), 1fr)); gap: 0 2.5rem; }
.report .diagram { max-width: 46rem; }
.report .name { white-space: nowrap; }
.report details { margin-top: .7rem; }
.report summary { cursor: pointer; padding: .3rem 0; color: #005a8e; }
.report summary > * { display: inline; margin: 0; padding: 0; border: 0; }
.report dl { font-size: .9rem; }
.report dt { font-weight: 600; }
.report dd { margin: 0 0 .4rem; }
.report figure svg[role] { display: block; width: 100%; height: auto; }
@media screen {
  .report details:not([open]) + .folded { display: none; }
  /* A table that is cut off could pass for whole, and a cut number for another. A shade marks each side that has more. */
  .report .scroll {
    background:
      linear-gradient(to right, #fff 50%, #fff0) left / 3rem 100% no-repeat local,
      linear-gradient(to left, #fff 50%, #fff0) right / 3rem 100% no-repeat local,
      linear-gradient(to right, #1c263066, #1c263000) left / 1rem 100% no-repeat,
      linear-gradient(to left, #1c263066, #1c263000) right / 1rem 100% no-repeat;
  }
}
@media screen and (max-width: 30rem) {
  .report table { font-size: .82rem; }
  .report th, .report td { padding-inline: .35rem; }
}
@media print {
  .report { font-size: 10pt; }
  .report nav { display: none; }
  .report .scroll { overflow: visible; }
  .report table, .report .small { font-size: 8.5pt; line-height: 1.25; }
  .report .scroll { container-type: inline-size; }
  .report table { font-size: min(8.5pt, 90cqw / var(--ems)); }
  .report th, .report td { padding: .15em .5em; }
  .report details { break-after: avoid; }
  .report summary { display: block; color: inherit; padding: 0; }
  .report summary > * { display: block; margin-top: 1.2rem; }
  .report summary > span { display: none; }
  .report .plots { grid-template-columns: 1fr 1fr; }
  .report figure, .report tr, .report .note { break-inside: avoid; }
  .report figure:has(tr:nth-child(36)) { break-inside: auto; }
  .report h2, .report h3, .report figcaption { break-after: avoid; }
}`;
