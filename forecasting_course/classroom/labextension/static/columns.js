// Printed text wraps, but in a box as wide as its widest row of columns, so that no table is ever broken.
const PADDED = /^ | {2}|\t/;

export function keepColumns(pre) {
  const rows = pre.textContent.split("\n").filter((line) => PADDED.test(line));
  const widest = rows.reduce((most, row) => Math.max(most, row.replaceAll("\t", "        ").length), 0);
  Object.assign(pre.style, { whiteSpace: "pre-wrap", boxSizing: "content-box", minWidth: `${widest + 0.5}ch` });
}
