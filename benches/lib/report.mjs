// Tables for the terminal, which are also Markdown, and the chart for the docs.

/**
 * @param {string[][]} rows the first is the heading
 * @returns {void}
 */
export function printTable(rows) {
  const widths = (rows[0] ?? []).map((_, column) => Math.max(3, ...rows.map((row) => row[column]?.length ?? 0)));
  /** @param {string[]} row */
  const line = (row) =>
    `| ${widths.map((width, i) => (i ? (row[i] ?? "").padStart(width) : row[i]?.padEnd(width))).join(" | ")} |`;
  const rule = widths.map((width, i) => (i ? ":".padStart(width, "-") : "-".repeat(width)));
  console.log(`\n${[rows[0] ?? [], rule, ...rows.slice(1)].map(line).join("\n")}`);
}

/**
 * @param {number} ratio NaN if it was not measured
 * @returns {string}
 */
export function times(ratio) {
  return Number.isFinite(ratio) ? `${ratio.toFixed(ratio < 2 ? 2 : 1)}×` : "";
}

/**
 * @param {number[]} ratios
 * @returns {number} NaN unless all were measured
 */
export function geometricMean(ratios) {
  return Math.exp(ratios.reduce((sum, ratio) => sum + Math.log(ratio), 0) / ratios.length);
}

/**
 * @param {number} generations
 * @returns {string}
 */
export function count(generations) {
  return Number.isInteger(Math.log2(generations)) ? `2^${Math.log2(generations)}` : generations.toLocaleString("en");
}

/**
 * @param {string[]} names those of the bars in each group. One that was never measured is left out.
 * @param {{ name: string, ratios: number[] }[]} rows
 * @returns {string} an SVG bar chart of speeds relative to bgolly's
 */
export function chart(names, rows) {
  const [colours, left, top, bar] = [["#0072b2", "#009e73", "#999999"], 290, 50, 8];
  const series = [...names.keys()].filter((column) => rows.some(({ ratios }) => Number.isFinite(ratios[column])));
  const group = bar * (series.length + 1);
  const most = Math.ceil(Math.max(...rows.flatMap(({ ratios }) => ratios.filter(Number.isFinite))));
  const [unit, height] = [460 / most, top + group * rows.length + 8];
  const legend = series.map(
    (column, i) => `<text x="${left + i * 150}" y="18" fill="${colours[column]}">■ ${names[column]}</text>`,
  );
  const ticks = Array.from({ length: most }, (_, i) => i + 1).filter((n) => n === 1 || n % Math.ceil(most / 8) === 0);
  const grid = ticks.map(
    (n) =>
      `<path d="M${left + n * unit} ${top - 6}V${height - 8}" stroke="${n === 1 ? "#333" : "#ddd"}"/>` +
      `<text x="${left + n * unit}" y="${top - 10}" text-anchor="middle">${n}×</text>`,
  );
  const bars = rows.flatMap(({ name, ratios }, row) => [
    `<text x="${left - 8}" y="${top + (row + 0.5) * group}" text-anchor="end">${name}</text>`,
    ...series.map((column, i) => {
      const size = `width="${((ratios[column] || 0) * unit).toFixed(1)}" height="${bar - 1}"`;
      return `<rect x="${left}" y="${top + row * group + i * bar}" ${size} fill="${colours[column]}"/>`;
    }),
  ]);
  return [
    `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 780 ${height}" font-family="sans-serif" font-size="12">`,
    `<title>Speed relative to bgolly</title><rect width="780" height="${height}" fill="#fff"/>`,
    ...[...legend, ...grid, ...bars, "</svg>\n"],
  ].join("\n");
}
