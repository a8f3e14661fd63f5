const PANEL = {width: 250, height: 250};
let plots = [], drawings = 0, drawnWidth = 0;

// A figure at this width, with as many panels in a row as fit. Dragging is off, so that a swipe scrolls the page.
function fitted({data, layout}, width) {
  layout = structuredClone(layout);
  Object.assign(layout, {dragmode: false, legend: {...layout.legend, itemclick: false, itemdoubleclick: false}});
  const suffixes = Object.keys(layout).filter(key => key.startsWith("xaxis")).map(key => key.slice(5)).sort((a, b) => a - b);
  if (width < layout.width) {
    const across = Math.max(1, Math.min(suffixes.length, 3, Math.floor(width / PANEL.width)));
    const down = Math.ceil(suffixes.length / across), height = PANEL.height * down + 60;
    const domain = (place, places, gap) => {
      const size = (1 - gap * (places - 1)) / places;
      return [place * (size + gap), Math.min(1, place * (size + gap) + size)];
    };
    suffixes.forEach((suffix, panel) => {
      layout["xaxis" + suffix].domain = domain(panel % across, across, 75 / width);
      layout["yaxis" + suffix].domain = domain(down - 1 - Math.floor(panel / across), down, 75 / height);
    });
    Object.assign(layout, {width, height});
    layout.legend.y = 1 + 4 / height;
  }
  return {data: structuredClone(data), layout, config: {displayModeBar: false}};
}

function drawOne(place, index, width) {
  const figure = fitted(plots[index], width);
  place.style.height = `${figure.layout.height}px`;
  return Plotly.react(place, figure);
}

// A table that would need more than this width is set tighter or else as a list of rows, so that no column is out of sight.
function fitTables(width) {
  const tables = [...document.querySelectorAll("table.stackable")];
  const tooWide = () => tables.filter(table => table.offsetWidth > width + 1);
  tables.forEach(table => table.classList.remove("tight", "stacked"));
  tooWide().forEach(table => table.classList.add("tight"));
  for (const table of tooWide()) {
    const headings = [...table.tHead.rows[0].cells].map(cell => cell.textContent);
    for (const cell of table.querySelectorAll("td")) cell.dataset.heading = headings[cell.cellIndex];
    table.classList.replace("tight", "stacked");
  }
}

// One at a time, so that a page of hundreds can be read while the rest are drawn.
async function draw() {
  const mine = ++drawings;
  drawnWidth = document.querySelector("h1").offsetWidth;
  delete document.body.dataset.drawn;
  plots = JSON.parse(document.getElementById("plots").textContent);
  fitTables(drawnWidth);
  for (const [index, place] of document.querySelectorAll(".plot").entries()) {
    await drawOne(place, index, drawnWidth);
    await new Promise(resolve => setTimeout(resolve));
    if (mine !== drawings) return;
  }
  document.body.dataset.drawn = plots.length;
}

const printing = matchMedia("print");
addEventListener("resize", () => {
  if (!printing.matches && document.querySelector("h1").offsetWidth !== drawnWidth) draw();
});
// The browser counts the sheets right after this. A table that changed later would push the end off the last one.
addEventListener("beforeprint", () => {
  drawings++;
  document.querySelectorAll(".plot").forEach((place, index) => drawOne(place, index, Infinity));
  document.body.classList.add("as-printed");
  fitTables(document.querySelector("h1").offsetWidth);
  document.body.classList.remove("as-printed");
});
addEventListener("afterprint", () => {
  document.querySelector("figure.alone")?.classList.remove("alone");
  draw();
});
addEventListener("click", ({target}) => {
  if (!target.dataset?.save) return;
  const figure = target.closest("figure"), plot = plots[[...document.querySelectorAll("figure")].indexOf(figure)];
  if (target.dataset.save === "svg") {
    const {width, height} = plot.layout;
    Plotly.downloadImage(fitted(plot, Infinity), {format: "svg", width, height, filename: `report-${figure.id}`});
  } else {
    figure.classList.add("alone");
    print();
  }
});
draw();
