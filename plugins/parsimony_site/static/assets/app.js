// Chooses the view that the URL asks for, and draws it again whenever the URL changes.

const DEMO = "made-up demo";
const boards = PUBLISHED.boards.map(publishedBoard);

const BOARD_VIEWS = { board: boardView, tasks: taskView, compare: compareView };
const OTHER_VIEWS = {
  history: historyView,
  upload: uploadView,
  method: () => fromTemplate("method"),
};

const benchmarkKey = (board) =>
  board.uploaded ? `${board.benchmark} (your file)` : board.benchmark;

function boardPage(view) {
  const benchmarks = [...new Set(boards.map(benchmarkKey))];
  const benchmark = chosen("benchmark", benchmarks);
  const siblings = boards.filter((board) => benchmarkKey(board) === benchmark);
  const board = siblings.find(({ language }) => language === wanted("language")) ?? siblings[0];
  const lost = [
    ["benchmark", benchmark],
    ["language", board.language],
  ].some(([name, shown]) => (wanted(name) ?? shown) !== shown);
  const fresh = { task: null, search: null, first: null, second: null };
  const languages = siblings.map(({ language }) => [language, languageName(language)]);
  return [
    lost &&
      el(
        "p.notice",
        "The board in this link is not here, so another is shown. A file that you opened is forgotten when the page reloads.",
      ),
    el(
      "div.heading",
      el("h1", board.benchmark, " ", el("span.muted", languageName(board.language))),
      el(
        "div.controls",
        benchmarks.length > 1 &&
          menu(
            "benchmark",
            "Benchmark",
            benchmarks.map((name) => [name, name]),
            benchmark,
            (name) => ({ ...fresh, benchmark: name, language: null }),
          ),
        siblings.length > 1 &&
          tabs("language", "Language", languages, board.language, (language) => ({
            ...fresh,
            benchmark,
            language,
          })),
      ),
    ),
    board.benchmark === DEMO &&
      el(
        "p.notice",
        "This is made-up data that shows how the site works. It says nothing about any real agent.",
      ),
    board.uploaded &&
      el("p.notice", `Ranked in your browser from ${board.uploaded}. Nothing was sent anywhere.`),
    BOARD_VIEWS[view](board),
  ];
}

function viewsOnOffer() {
  return [
    ...(boards.length
      ? [
          ["board", "Leaderboard"],
          ["tasks", "Tasks"],
          ["compare", "Compare"],
        ]
      : []),
    ...(PUBLISHED.histories.length ? [["history", "History"]] : []),
    ["upload", "Add your own"],
    ["method", "Method"],
  ];
}

let shownPage;

function render() {
  const views = viewsOnOffer();
  const view = chosen(
    "view",
    views.map(([key]) => key),
  );
  const main = document.querySelector("main");
  const focused = document.activeElement.id;
  const scrolled = [...main.querySelectorAll(".scroller")].map(({ id, scrollLeft }) => [
    id,
    scrollLeft,
  ]);

  const content = el("div", view in BOARD_VIEWS ? boardPage(view) : OTHER_VIEWS[view]());
  document
    .querySelector("header nav")
    .replaceWith(tabs("view", "Pages", views, view, (key) => ({ view: key, task: null })));
  main.replaceChildren(content);
  document.title = `${main.querySelector("h1").textContent} · Parsimony`;

  // A heading can follow the page's scrolling only in a table that need not scroll sideways.
  for (const box of main.querySelectorAll(".scroller"))
    box.classList.toggle("fits", box.scrollWidth <= box.clientWidth);

  // Everything was rebuilt, so put the keyboard and the scroll bars back where they were.
  const page = [view, wanted("task")].join();
  const moved = shownPage && page !== shownPage;
  shownPage = page;
  if (moved) scrollTo(0, 0);
  for (const [id, left] of scrolled) document.getElementById(id)?.scrollTo(left, 0);
  (document.getElementById(focused) ?? (moved ? main : null))?.focus({ preventScroll: true });
}

let shownWidth = innerWidth;
addEventListener("resize", () => {
  if (innerWidth !== shownWidth) render();
  shownWidth = innerWidth;
});
addEventListener("hashchange", render);
document.getElementById("version").textContent = PUBLISHED.version;
render();
