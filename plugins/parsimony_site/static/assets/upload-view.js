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

async function openFile(file) {
  let opened;
  try {
    opened = readUpload(new Uint8Array(await file.arrayBuffer())).map((upload) =>
      uploadedBoard({ ...upload, uploaded: file.name }),
    );
  } catch (error) {
    const reason =
      error instanceof BadFile ? error.message : `It could not be read: ${error.message}`;
    document
      .getElementById("upload-error")
      .replaceChildren(el("p.notice.error", el("b", `${file.name}: `), reason));
    return;
  }
  // A file opened again, perhaps edited, replaces its earlier boards.
  const kept = boards.filter(
    (board) => !opened.some((fresh) => benchmarkKey(fresh) === benchmarkKey(board)),
  );
  boards.splice(0, Infinity, ...kept, ...opened);
  location.hash = new URLSearchParams({ benchmark: benchmarkKey(opened[0]) });
}
