// How agents are named, and the filters that choose which of them are shown.

/** Gives each row a `label`: its display name, with its own name too if another has the same. */
function withLabels(ranking) {
  const shown = (row) => row.display_name ?? row.agent;
  const namesakes = d3.group(ranking.rows, shown);
  for (const row of ranking.rows) {
    const ambiguous = row.display_name && namesakes.get(shown(row)).length > 1;
    row.label = ambiguous ? `${row.display_name} (${row.agent})` : shown(row);
  }
  return ranking;
}

/** Agent → its row, in the order of a board's default ranking. */
async function agentsOf(board) {
  const { rows } = await board.ranking(board.rankBy[0], "net");
  return d3.index(rows, (row) => row.agent);
}

/** A row of a summary leads to the language in which it has the most tasks. */
function agentLink({ agent, label, languages }) {
  const language = languages
    ? d3.greatest(Object.keys(languages), (name) => languages[name].tasks)
    : wanted("language");
  return el(
    label.length > 48 ? "a.agent.long" : "a.agent",
    {
      href: urlWith({ view: "agent", agent, language, task: null, left: null, right: null }),
      title: label !== agent && agent,
    },
    breakable(label),
  );
}

const weightsOf = (row) => (row.open_weights == null ? null : row.open_weights ? "open" : "closed");

/** The rows to show, and the menus that choose them. A filter hides rows, and changes no figure. */
function filterAgents(rows) {
  const agents = rows.filter((row) => row.agent !== REFERENCE);
  const filters = [
    ["weights", "Weights", weightsOf, capital],
    ["maker", "Maker", (row) => row.maker, String],
  ].map(([id, label, valueOf, describe]) => {
    const values = inOrder(agents.map(valueOf));
    const value = chosen(id, [null, ...values]);
    const options = [[null, "All"], ...values.map((each) => [each, describe(each)])];
    return {
      menu: values.length > 0 && menu(id, label, options, value),
      keeps: (row) => value == null || valueOf(row) === value,
    };
  });
  const shown = agents.filter((row) => filters.every(({ keeps }) => keeps(row)));
  return {
    shown,
    menus: filters.map((filter) => filter.menu),
    notice:
      shown.length < agents.length &&
      el(
        "p.notice",
        `Showing ${shown.length} of ${agents.length} agents. Ranks and figures are those of the whole board. `,
        link({ weights: null, maker: null }, "Show all"),
      ),
  };
}
