// "Add your own": opens a file in the page. Nothing is sent or stored.

const EXAMPLE = `{
  "benchmark": "my benchmark",
  "unit": "lines",
  "measurement": "net",
  "results": [
    {"model": "model-a", "task": "task-1", "amount": 12, "solved": true},
    {"model": "model-a", "task": "task-2", "amount": -3, "solved": true},
    {"model": "model-a", "task": "task-3", "amount": null, "solved": false},
    {"model": "model-b", "task": "task-1", "amount": 30, "solved": true},
    {"model": "model-b", "task": "task-2", "amount": 8, "solved": true},
    {"model": "model-b", "task": "task-3", "amount": 41, "solved": true},
    {"model": "model-b", "task": "task-3", "amount": 55, "solved": false, "attempt": 2}
  ]
}
`;

function uploadView() {
  const page = fromTemplate("upload");
  page.getElementById("example-text").textContent = EXAMPLE;
  page.getElementById("example").onclick = () =>
    download("parsimony-example.json", "application/json", EXAMPLE);
  page.getElementById("example-csv").onclick = () =>
    download("parsimony-example.csv", "text/csv", exampleAsCsv());
  page.getElementById("file").onchange = async ({ target }) => {
    if (target.files.length) await openFile(target.files[0]);
    target.value = ""; // so that the same file can be chosen again once it is mended
  };
  const zone = page.querySelector(".drop");
  zone.ondragover = (event) => event.preventDefault();
  zone.ondrop = (event) => {
    event.preventDefault();
    if (event.dataTransfer.files.length) openFile(event.dataTransfer.files[0]);
  };
  return page;
}

function exampleAsCsv() {
  const columns = ["model", "task", "amount", "solved", "attempt"];
  const rows = JSON.parse(EXAMPLE).results.map((row) => columns.map((name) => row[name]));
  return [columns, ...rows].map((row) => `${row.join(",")}\n`).join("");
}

function forgetBoards(isStale) {
  boards.splice(0, Infinity, ...boards.filter((board) => !isStale(board)));
}

async function openFile(file) {
  // Whatever comes of this, the file's earlier ranking no longer says what it holds.
  forgetBoards((board) => board.uploaded === file.name);
  document.querySelector("header nav").replaceWith(pageTabs());
  const complaint = document.getElementById("upload-error");
  complaint.replaceChildren();
  showWork(`Reading ${file.name}…`);
  try {
    const uploads = await readUpload(new Uint8Array(await file.arrayBuffer()), file.name);
    const opened = uploads.map((upload) => uploadedBoard({ ...upload, uploaded: file.name }));
    forgetBoards((board) => opened.map(benchmarkKey).includes(benchmarkKey(board)));
    boards.push(...opened);
    visit(`#${new URLSearchParams({ benchmark: benchmarkKey(opened[0]) })}`);
  } catch (error) {
    const reason =
      error instanceof BadFile ? error.message : `It could not be read: ${error.message}`;
    complaint.append(el("p.notice.error", el("b", `${file.name}: `), reason));
    showWork();
  }
}
