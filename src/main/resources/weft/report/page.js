// Draws the plots that weft.report.Plot describes, sorts tables, and opens rows.

// Okabe and Ito's colours, which readers with any kind of colour vision can tell apart.
const COLOURS = ["#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#555555"];
const MAX_LEGEND_ENTRIES = 14;
const FEW_POINTS = 30;
const compact = new Intl.NumberFormat("en", { notation: "compact", maximumSignificantDigits: 3 });

function element(parent, tag, text = "") {
  const child = parent.appendChild(document.createElement(tag));
  child.textContent = text;
  return child;
}

function dataset(series, index) {
  const colour = COLOURS[index % COLOURS.length];
  const points = series.style === "POINTS";
  return {
    type: series.style === "BARS" ? "bar" : "scatter",
    label: series.name,
    data: series.x.map((x, i) => ({ x, y: series.y[i], label: series.labels[i] })),
    borderColor: colour,
    backgroundColor: colour + (points ? "80" : "30"),
    borderWidth: points ? 0 : 2,
    borderDash: index < COLOURS.length ? [] : [6, 3],
    pointRadius: points && series.x.length <= FEW_POINTS ? 5 : points || series.x.length === 1 ? 3 : 0,
    showLine: !points,
    stepped: series.style === "STEPS",
    fill: series.style === "AREAS" && "start",
  };
}

function scale(axis, options) {
  const ticks = axis.log ? { callback: (value) => (/^[125]e/.test(value.toExponential()) ? compact.format(value) : null) } : {};
  return {
    type: axis.log ? "logarithmic" : "linear",
    title: { display: true, text: axis.label },
    grid: { color: "#eef0f3", offset: false },
    ticks: { maxRotation: 0, autoSkipPadding: 12, ...ticks },
    ...options,
  };
}

function marks(places) {
  return {
    id: "marks",
    afterDraw({ ctx, chartArea, scales }) {
      ctx.fillStyle = "#c1121f";
      places.forEach((x) => ctx.fillRect(scales.x.getPixelForValue(x) - 0.5, chartArea.top, 1, chartArea.height));
    },
  };
}

function draw(container, plots) {
  for (const plot of JSON.parse(plots)) {
    if (plot.series.every((series) => series.x.length === 0)) continue;
    const figure = element(container, "figure");
    element(figure, "h2", plot.title);
    element(figure, "p", plot.caption);
    // Bars count things, and one thing must still show on a logarithmic axis.
    const floor = plot.y.log && plot.series.some((series) => series.style === "BARS") ? { min: 0.6 } : {};
    new Chart(element(element(figure, "div"), "canvas"), {
      type: "scatter",
      data: { datasets: plot.series.map(dataset) },
      plugins: [marks(plot.marks)],
      options: {
        animation: false,
        maintainAspectRatio: false,
        locale: "en",
        interaction: { mode: "nearest", intersect: false },
        scales: { x: scale(plot.x, { offset: false, beginAtZero: false }), y: scale(plot.y, { beginAtZero: !plot.y.log, ...floor }) },
        plugins: {
          legend: { display: plot.series.length > 1 && plot.series.length <= MAX_LEGEND_ENTRIES, labels: { boxWidth: 12 } },
          tooltip: { callbacks: { label: (item) => `${item.raw.label ?? item.dataset.label}: ${item.formattedValue}` } },
        },
      },
    });
  }
}

function toggle(body) {
  if (body.rows.length > 1) {
    body.querySelectorAll("canvas").forEach((canvas) => Chart.getChart(canvas).destroy());
    body.deleteRow(1);
    return;
  }
  const cell = body.insertRow().insertCell();
  cell.colSpan = body.rows[0].cells.length;
  const container = element(cell, "div");
  container.className = "plots";
  draw(container, body.dataset.plots);
}

function sort(table, header) {
  // The first click puts the largest numbers on top, and text in alphabetical order.
  const ascending = header.ariaSort ? header.ariaSort !== "ascending" : !header.classList.contains("number");
  table.querySelectorAll("th").forEach((other) => (other.ariaSort = null));
  header.ariaSort = ascending ? "ascending" : "descending";
  const compare = (a, b) =>
    a.dataset.value && b.dataset.value
      ? a.dataset.value - b.dataset.value || 0
      : a.textContent.localeCompare(b.textContent, "en", { numeric: true });
  const cell = (body) => body.rows[0].cells[header.cellIndex];
  table.append(...[...table.tBodies].sort((a, b) => (ascending ? 1 : -1) * compare(cell(a), cell(b))));
}

const overview = document.getElementById("plots");
draw(overview, overview.dataset.plots);
for (const table of document.querySelectorAll("table")) {
  for (const header of table.querySelectorAll("th")) {
    header.classList.toggle("number", Boolean(table.tBodies[0]?.rows[0].cells[header.cellIndex].dataset.value));
    header.onclick = () => sort(table, header);
  }
  table.querySelectorAll("tbody[data-plots]").forEach((body, index) => {
    body.rows[0].onclick = () => toggle(body);
    body.rows[0].onkeydown = (event) => void (event.key === "Enter" && toggle(body));
    body.rows[0].tabIndex = 0;
    if (index === 0) toggle(body);
  });
}
