// Unpacks the boards that `parsimony site` wrote. Their figures are shown as it computed them.
//
// The views take any board of this shape:
//   benchmark, language, uploaded   what it is
//   measures, rankBy                the metrics (with their names) and rankings on offer
//   attempts, counts(attempt)       its attempts, and whether one counts as a solution
//   ranking(rankBy, metric)         as `parsimony board --format json`
//   comparison(a, b, metric)        as `parsimony board --compare`

function publishedBoard({ default: base, rankings, fields, attempts, comparisons }) {
  const unpacker = (kind) => {
    const names = fields[kind].split(" ");
    return (values) => Object.fromEntries(names.map((name, index) => [name, values[index]]));
  };
  const baseRows = d3.index(base.rows, (row) => row.agent);
  const whole = rankings.map((changes) => ({
    ...base,
    ...changes,
    rows: changes.rows.map((row) => ({ ...baseRows.get(row.agent), ...row })),
  }));
  const [unpackAttempt, unpackFile] = ["attempt", "file"].map(unpacker);
  let unpacked;
  return {
    benchmark: base.benchmark,
    language: base.language,
    measures: MEASURES,
    rankBy: [...new Set(whole.map((ranking) => ranking.rank_by))],
    counts: isSolution,
    get attempts() {
      return (unpacked ??= attempts.map((values) => ({
        ...unpackAttempt(values),
        files: values.at(-1).map(unpackFile),
      })));
    },
    ranking: (rankBy, metric) =>
      whole.find((ranking) => ranking.rank_by === rankBy && ranking.metric === metric),
    comparison(first, second, metric) {
      const pairs = comparisons
        .map(unpacker("comparison"))
        .filter((pair) => pair.metric === metric);
      const find = (a, b) => pairs.find((pair) => pair.first === a && pair.second === b);
      return find(first, second) ?? swapped(find(second, first));
    },
  };
}

const swapped = (pair) => ({
  ...pair,
  first: pair.second,
  second: pair.first,
  first_mean: pair.second_mean,
  second_mean: pair.first_mean,
  first_smaller: pair.second_smaller,
  second_smaller: pair.first_smaller,
  difference: pair.difference && -pair.difference,
  interval: pair.interval && [-pair.interval[1], -pair.interval[0]],
  ratio: quotient(pair.second_mean, pair.first_mean),
});
