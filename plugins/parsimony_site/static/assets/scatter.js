// The plot of solve rate against size, or of any two figures, with the Pareto front.

const ALL_NAMED = 14; // with more, agents are numbered, and only the front is named if it fits

function scatterSection(board, ranking) {
  const axes = axisColumns(board, ranking);
  const pick = (name, key) =>
    axes.find((axis) => axis.key === wanted(name)) ?? axes.find((axis) => axis.key === key);
  const x = pick("x", "value");
  const y = pick("y", "solve_rate") ?? pick("y", "value_tasks");
  if (!x || !y) return null;

  const placed = ranking.rows.filter(
    (row) => row.agent !== REFERENCE && x.value(row) != null && y.value(row) != null,
  );
  const ranked = placed.filter((row) => row.rank);
  const withUnranked = chosen("unranked", ranked.length ? ["no", "yes"] : ["yes", "no"]) === "yes";
  const rows = withUnranked ? placed : ranked;
  const absent = ranking.rows.filter((row) => row.rank).length - ranked.length;
  const options = axes.map(({ key, title, label }) => [key, title ?? label]);
  const onchange = () => go({ unranked: withUnranked ? "no" : "yes" });
  return el(
    "section",
    el(
      "h2",
      x.key === "value" && y.key === "solve_rate"
        ? "Solve rate against size"
        : "One figure against another",
    ),
    el(
      "div.controls",
      menu("x", "Across", options, x.key),
      menu("y", "Up", options, y.key),
      placed.length > ranked.length &&
        el(
          "label.check",
          el("input", { id: "unranked", type: "checkbox", checked: withUnranked, onchange }),
          "Show unranked agents",
        ),
    ),
    rows.length
      ? scatterPlot(rows, x, y, frontFor(ranking, x, y))
      : el("p.notice", "No agent shown has both figures."),
    absent > 0 &&
      el("p.muted", `Left out, as a figure is unknown: ${plural(absent, "ranked agent")}.`),
    footnotes([x, y], rows),
  );
}

/** A plugin's column on an axis becomes a third aim of the front, if it has a front. */
function frontFor(ranking, x, y) {
  const third = [x, y].find((axis) => axis.front);
  if (third) {
    return {
      holds: (row) => row.on_front_with[third.name],
      aims: `size, solve rate and ${third.label} together, of those where that is known`,
    };
  }
  const joined = [x.key, y.key].sort().join() === "solve_rate,value";
  return { holds: (row) => row.on_front, aims: "size and solve rate together", joined };
}

function scatterAxis(column, rows) {
  const scale = paddedScale(rows.flatMap((row) => column.bounds?.(row) ?? column.value(row)));
  const isShare = column.format === percent;
  if (isShare) scale.domain(scale.domain().map((end) => Math.max(-0.03, Math.min(end, 1.03))));
  const format = isShare ? "%" : scale.domain()[1] > 1e4 ? "~s" : undefined;
  return { scale, label: column.title ?? column.label, format };
}

function scatterPlot(rows, x, y, front) {
  const [across, up] = [x, y].map((column) => scatterAxis(column, rows));
  const crowded = rows.length > ALL_NAMED;
  const { svg, area } = chartFrame(`${up.label} against ${across.label}`, across, up, {
    height: crowded ? 560 : 420,
  });
  const nameWidth = Math.min(340, (area.right - area.left) * 0.62);
  const points = d3
    .sort(rows, (row) => !front.holds(row))
    .map((row) => {
      const number = row.rank ? `#${row.rank}` : "";
      const named = !crowded || !number || (front.holds(row) && nameWidth > 250);
      return {
        row,
        x: across.scale(x.value(row)),
        y: up.scale(y.value(row)),
        kind: front.holds(row) ? "front" : row.rank ? "plain" : "hollow",
        texts: [named && `${number} ${shorten(row.agent, nameWidth)}`.trim(), number].filter(
          Boolean,
        ),
        summary: printable(
          [row.agent, ...[x, y].map((axis) => describeFigure(axis, row))].join(" · "),
        ),
      };
    });

  const best = points.filter((point) => point.kind === "front");
  const line = front.joined
    ? d3.sort(best, (point) => point.x).map((point) => [point.x, point.y])
    : [];
  svg.append("polyline").attr("class", "frontier").attr("points", line.join(" "));
  const whiskers = points.flatMap((point) =>
    [
      x.bounds?.(point.row)?.map((end) => [across.scale(end), point.y]),
      y.bounds?.(point.row)?.map((end) => [point.x, up.scale(end)]),
    ].filter(Boolean),
  );
  svg
    .append("path")
    .attr("class", "whisker")
    .attr("d", whiskers.map(([from, to]) => `M${from}L${to}`).join(""));
  const labels = placeLabels(points, [...d3.pairs(line), ...whiskers], area);
  drawLabels(svg, labels);
  const readout = el("p.readout", "Point at an agent, or tab to it, for its figures.");
  drawDots(svg, points, readout);

  const named = labels.filter(({ point, text }) => text.endsWith(point.row.agent));
  const caption = el(
    "figcaption",
    scatterLegend(points, front),
    readout,
    named.length < rows.length && rankKey(rows),
  );
  return el("figure.card", { id: "scatter" }, svg.node(), caption);
}

function scatterLegend(points, front) {
  const kinds = [
    ["front", `On the front: no ranked agent beats it on ${front.aims}`],
    ["plain", "Ranked"],
    ["hollow", "Not ranked"],
  ];
  return legend(kinds.filter(([kind]) => points.some((point) => point.kind === kind)));
}

function rankKey(rows) {
  const entry = (row) => el("li", el("b", `#${row.rank}`), el("span", breakable(row.agent)));
  return el("ul.key", rows.filter((row) => row.rank).map(entry));
}

function describeFigure(column, row) {
  const note = column.note?.(row);
  return `${column.title ?? column.label}: ${figureText(column, row)}${note ? ` (note ${column.mark(note)})` : ""}`;
}

function drawLabels(svg, labels) {
  for (const { point, text, x, y, trail, left, bottom } of labels) {
    if (trail.length)
      svg.append("path").attr("class", "leader").attr("d", `M${point.x},${point.y}L${x},${y}`);
    svg
      .append("text")
      .attr("class", `label ${point.kind}`)
      .attr("x", left + 2)
      .attr("y", bottom - 3.5)
      .text(text);
  }
}

function drawDots(svg, points, readout) {
  svg
    .append("g")
    .selectAll("circle")
    .data(points)
    .join("circle")
    .attr("class", (point) => `dot ${point.kind}`)
    .attr("cx", (point) => point.x)
    .attr("cy", (point) => point.y)
    .attr("r", 6)
    .attr("tabindex", 0)
    .attr("role", "img")
    .on("pointerenter focus", (event, point) => (readout.textContent = point.summary))
    .append("title")
    .text((point) => point.summary);
}
