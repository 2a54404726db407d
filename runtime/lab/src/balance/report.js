// Filters and sorts the table of cards. The page is whole without this.
const table = document.getElementById("cards");
const rows = table ? [...table.tBodies[0].rows] : [];

document.getElementById("filter")?.addEventListener("input", (event) => {
  const wanted = event.target.value.toLowerCase();
  for (const row of rows) {
    const words = `${row.cells[0].textContent} ${row.cells[1].textContent}`;
    row.hidden = !words.toLowerCase().includes(wanted);
  }
});

function compare(left, right, isText) {
  if (isText) {
    return left.textContent.localeCompare(right.textContent);
  }
  return (left.dataset.value ?? -1000) - (right.dataset.value ?? -1000);
}

table?.tHead.addEventListener("click", ({ target: heading }) => {
  const column = heading.cellIndex;
  if (column === undefined || heading.textContent === "") {
    return;
  }
  const isText = column < 2;
  const ascends = heading.ariaSort ? heading.ariaSort === "descending" : isText;
  for (const other of heading.parentElement.cells) {
    other.ariaSort = null;
  }
  heading.ariaSort = ascends ? "ascending" : "descending";
  rows.sort((a, b) => (ascends ? 1 : -1) * compare(a.cells[column], b.cells[column], isText));
  table.tBodies[0].append(...rows);
});
