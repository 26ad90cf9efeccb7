// The trend of a repository's commits, from `parsimony history`.

function historyView() {
  const options = PUBLISHED.histories.map(({ name }, index) => [String(index + 1), name]);
  const number = chosen(
    "history",
    options.map(([key]) => key),
  );
  const summary = PUBLISHED.histories[number - 1];
  const languages = d3.sort(
    Object.keys(summary.languages),
    (name) => -summary.languages[name].commits,
  );
  const language = chosen("history-language", languages);
  return [
    el(
      "div.heading",
      el("h1", summary.name, " ", el("span.muted", language && languageName(language))),
      el(
        "div.controls",
        options.length > 1 && menu("history", "History", options, number),
        languages.length > 1 &&
          tabs(
            "history-language",
            "Language",
            languages.map((name) => [name, languageName(name)]),
            language,
          ),
      ),
    ),
    language
      ? languageHistory(summary.languages[language], summary)
      : el(
          "p.notice",
          `Of ${plural(summary.commits, "commit")}, none changes an implementation file.`,
        ),
  ];
}

function languageHistory(language, { commits, group_by }) {
  const section = (id, title, columns, rows, initial) =>
    rows.length > 0 &&
    el("section", el("h2", title), sortableTable(id, title, columns, rows, { initial }));
  const figures = (key, label) => [
    field(key, label, undefined, null, { kind: "name" }),
    field("commits", "Measured commits", amount, null, HIGHEST_FIRST),
    field("median_net", "Median net", decimal, null, HIGHEST_FIRST),
    field("mean_net", "Mean net", decimal, null, HIGHEST_FIRST),
    field("median_churn", "Median churn", decimal, null, HIGHEST_FIRST),
    field("shrinking_share", "Shrink the code", percent, null, HIGHEST_FIRST),
    field("unmeasured", "Not measured", amount, null, HIGHEST_FIRST),
  ];
  const largest = [
    field("subject", "Commit", null, null, {
      kind: "name",
      cell: (row) => [el("code.muted", row.commit.slice(0, 8)), " ", row.subject],
    }),
    field("net_units", "Net units", amount, null, HIGHEST_FIRST),
    field("churn", "Churn", amount, null, HIGHEST_FIRST),
  ];
  return [
    el(
      "p.lead",
      "The net units that commits add. The median is the usual commit; one large commit can decide the mean.",
    ),
    el(
      "dl.tiles",
      tile(
        "Measured commits",
        amount(language.commits),
        `of ${amount(commits)}; ${amount(language.unmeasured)} could not be measured`,
      ),
      tile("Median", decimal(language.median_net), "net units a commit"),
      tile("Mean", decimal(language.mean_net), "net units a commit"),
      tile("Shrink the code", percent(language.shrinking_share), "of measured commits"),
    ),
    language.commits > 0 && el("section", el("h2", "Trend"), trendPlot(language.trend)),
    group_by &&
      group_by !== "month" &&
      section("groups", `By ${group_by}`, figures("group", capital(group_by)), language.groups),
    section("largest", "Largest commits", largest, language.largest, "-churn"),
    section("months", "By month", figures("month", "Month"), language.trend, "-month"),
  ];
}

/** A month with no measured commit is a gap in the lines, not a zero. */
function trendPlot(trend) {
  const number = ({ month }) => month.slice(0, 4) * 12 + (month.slice(5, 7) - 1);
  const [first, last] = d3.extent(trend, number);
  const room = Math.max(2, Math.floor(pageWidth() / 110));
  const step =
    [1, 2, 3, 6].find((months) => (last - first) / months < room) ??
    12 * Math.ceil((last - first) / 12 / room);
  const x = {
    scale: d3.scaleLinear([first - 0.5, last + 0.5], [0, 1]),
    label: "Month",
    ticks: d3.range(Math.ceil(first / step) * step, last + 1, step),
    tickText: (month) => `${Math.floor(month / 12)}-${String((month % 12) + 1).padStart(2, "0")}`,
  };
  const series = [
    ["mean_net", "warm", "Mean"],
    ["median_net", "front", "Median"],
  ];
  const y = {
    scale: paddedScale([0, ...series.flatMap(([key]) => trend.map((month) => month[key]))]),
    label: "Net units a commit",
  };
  const { svg } = chartFrame("Net units a commit, by month", x, y, { height: 340 });
  const radius = d3.scaleSqrt([1, d3.max(trend, (month) => month.commits)], [3, 7]);
  for (const [key, kind, label] of series) {
    const months = d3.sort(
      trend.filter((month) => month[key] != null),
      number,
    );
    const place = (month) => [x.scale(number(month)), y.scale(month[key])];
    const follows = (index) => index > 0 && number(months[index]) - number(months[index - 1]) === 1;
    svg
      .append("path")
      .attr("class", `trend ${kind}`)
      .attr(
        "d",
        months.map((month, index) => (follows(index) ? "L" : "M") + place(month)).join(""),
      );
    for (const month of months) {
      const [cx, cy] = place(month);
      const summary = `${month.month}: ${label} ${decimal(month[key])} over ${plural(month.commits, "commit")}`;
      svg
        .append("circle")
        .attr("class", `dot ${kind}`)
        .attr("cx", cx)
        .attr("cy", cy)
        .attr("r", radius(month.commits))
        .append("title")
        .text(summary);
    }
  }
  return el(
    "figure.card",
    { id: "trend" },
    svg.node(),
    el(
      "figcaption",
      legend(series.map(([, kind, label]) => [kind, label]).reverse()),
      "A larger dot is a month with more commits.",
    ),
  );
}
