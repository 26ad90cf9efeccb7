// The trend of a repository's commits, from `parsimony history`.

function historyView() {
  const names = PUBLISHED.histories.map(({ name }) => name);
  const name = chosen("history", names);
  const { languages, commits } = PUBLISHED.histories[names.indexOf(name)];
  const language = languages.find((each) => each.name === wanted("history-language")) ?? languages[0];
  return [
    el(
      "div.heading",
      el("h1", name, " ", el("span.muted", language && languageName(language.name))),
      el(
        "div.controls",
        names.length > 1 && menu("history", "History", names.map((each) => [each, each]), name),
        languages.length > 1 && tabs("history-language", "Language", languages.map((each) => [each.name, languageName(each.name)]), language.name),
      ),
    ),
    language ? languageHistory(language, commits) : el("p.notice", `Of ${plural(commits, "commit")}, none has a measured change to an implementation file.`),
  ];
}

function languageHistory(language, commits) {
  const months = [
    field("month", "Month", undefined, null, { kind: "name" }),
    field("commits", "Commits", amount, null, HIGHEST_FIRST),
    field("median_net", "Median net", decimal, null, HIGHEST_FIRST),
    field("mean_net", "Mean net", decimal, null, HIGHEST_FIRST),
  ];
  const largest = [
    field("subject", "Commit", null, null, {
      kind: "name",
      cell: (row) => [row.subject, el("small", el("code", row.commit.slice(0, 10)), [row.date.slice(0, 10), row.agent].filter(Boolean).map((text) => ` · ${text}`))],
    }),
    field("net_units", "Net units", amount, null, HIGHEST_FIRST),
    field("churn", "Churn", amount, null, HIGHEST_FIRST),
  ];
  return [
    el("p.lead", "Net units that each commit adds. The median is the usual commit; one large commit can decide the mean."),
    el(
      "dl.tiles",
      tile("Measured commits", amount(language.commits), `of ${amount(commits)} in all languages`),
      tile("Median", decimal(language.median_net), "net units a commit"),
      tile("Mean", decimal(language.mean_net), "net units a commit"),
      tile("Shrink the code", percent(language.shrink_share), "of measured commits"),
    ),
    language.trend.length > 0 && el("section", el("h2", "Month by month"), trendPlot(language.trend)),
    el(
      "div.halves",
      el("section", el("h2", "Months"), sortableTable("months", "Months", months, language.trend, { initial: "-month" })),
      el("section", el("h2", "Largest commits"), sortableTable("largest", "Largest commits", largest, language.largest, { initial: "" })),
    ),
  ];
}

/** A month with no measured commit is a gap in the lines, not a zero. */
function trendPlot(trend) {
  const number = ({ month }) => month.slice(0, 4) * 12 + (month.slice(5, 7) - 1);
  const [first, last] = d3.extent(trend, number);
  const room = Math.max(2, Math.floor(document.querySelector("main").clientWidth / 110));
  const step = [1, 2, 3, 6].find((months) => (last - first) / months < room) ?? 12 * Math.ceil((last - first) / 12 / room);
  const x = {
    scale: d3.scaleLinear([first - 0.5, last + 0.5], [0, 1]),
    label: "Month",
    ticks: d3.range(Math.ceil(first / step) * step, last + 1, step),
    tickText: (month) => `${Math.floor(month / 12)}-${String((month % 12) + 1).padStart(2, "0")}`,
  };
  const series = [["mean_net", "warm", "Mean"], ["median_net", "front", "Median"]];
  const y = { scale: paddedScale([0, ...series.flatMap(([key]) => trend.map((month) => month[key]))]), label: "Net units a commit" };
  const { svg } = chartFrame("Net units a commit, by month", x, y, { height: 340 });
  for (const [key, kind, label] of series) {
    const months = d3.sort(trend.filter((month) => month[key] != null), number);
    const place = (month) => [x.scale(number(month)), y.scale(month[key])];
    const follows = (index) => index > 0 && number(months[index]) - number(months[index - 1]) === 1;
    svg.append("path").attr("class", `trend ${kind}`).attr("d", months.map((month, index) => (follows(index) ? "L" : "M") + place(month)).join(""));
    for (const month of months) {
      const [cx, cy] = place(month);
      const summary = `${month.month}: ${label} ${decimal(month[key])} over ${plural(month.commits, "commit")}`;
      svg.append("circle").attr("class", `dot ${kind}`).attr("cx", cx).attr("cy", cy).attr("r", 4).append("title").text(summary);
    }
  }
  return el("figure.card", { id: "trend" }, svg.node(), el("figcaption", legend(series.map(([, kind, label]) => [kind, label]).reverse())));
}
