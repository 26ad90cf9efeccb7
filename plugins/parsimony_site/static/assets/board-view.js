// The leaderboard: its table, how far to believe it, and the plot.

const RANK_BY = {
  solved: "Solved tasks",
  all: "All attempts",
  shared: "Shared tasks",
  reference: "Against reference",
  "head-to-head": "Head to head",
};

const chosenMetric = (board) => chosen("metric", Object.keys(board.measures));

function metricMenu(board) {
  const options = Object.entries(board.measures).map(([metric, name]) => [metric, capital(name)]);
  return options.length > 1 && menu("metric", "Measure", options, chosenMetric(board));
}

function boardView(board) {
  const rankBy = chosen("rank-by", board.rankBy);
  const ranking = board.ranking(rankBy, chosenMetric(board));
  const sets = columnSets(board, ranking);
  const set = sets.find(({ key }) => key === wanted("columns")) ?? sets[0];
  const agents = ranking.rows.filter((row) => row.agent !== REFERENCE);
  const rowClass = (row) => (row.rank ? null : "unranked");
  const inUnits = board.measures === MEASURES;
  const metric = inUnits ? ranking.metric : board.measures.net;
  const explained = set.columns.filter((column) => column.help);
  return [
    el(
      "p.lead",
      `${plural(agents.length, "agent")} on ${plural(ranking.tasks, "task")}, ranked by the `,
      el("b", ranking.ranked_figure),
      `. ${ranking.higher_is_better ? "Higher" : "Lower"} is better.`,
      inUnits && [" A ", link({ view: "method" }, "unit"), " is one element of syntax."],
    ),
    el(
      "div.controls",
      menu(
        "rank-by",
        "Rank by",
        board.rankBy.map((key) => [key, RANK_BY[key]]),
        rankBy,
      ),
      metricMenu(board),
      tabs(
        "columns",
        "Columns",
        sets.map(({ key, label }) => [key, label]),
        set.key,
      ),
      el(
        "button.button",
        { id: "csv", onclick: () => downloadCsv({ ...ranking, metric }) },
        el("span.wide", "Download "),
        "CSV",
      ),
    ),
    sortableTable("board", "Leaderboard", set.columns, ranking.rows, { rowClass }),
    footnotes(set.columns, ranking.rows),
    el(
      "details",
      el("summary", "What the columns mean"),
      el("p", "A dash is a figure that is unknown. It is never counted as zero."),
      el(
        "dl.glossary",
        explained.map(({ label, help }) => [el("dt", label), el("dd", help)]),
      ),
      ranking.unit_rules &&
        el(
          "p.muted",
          `Unit rules ${ranking.unit_rules}, grammar ${ranking.grammar ?? "unknown"}, settings ${ranking.settings_hash ?? "unknown"}.`,
        ),
    ),
    ranking.notes.length > 0 &&
      el(
        "section",
        el("h2", "How far to believe it"),
        el(
          "ul.notes",
          ranking.notes.map((note) => el("li", withoutFlags(note))),
        ),
      ),
    scatterSection(board, ranking),
  ];
}
