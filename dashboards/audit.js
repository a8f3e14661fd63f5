// Filters and pages the lists of pairs that study/reports/audit/pair_lists.py wrote into the page.
const PAGE = 10, CONTEXT = 150;
const DIFFERS = 1, FOUND = 2;
const number = (value) => value.toLocaleString("en");

// Strings become text nodes, so a user's text is never read as HTML.
function element(tag, className, ...children) {
  const made = Object.assign(document.createElement(tag), { className });
  for (const child of children.flat()) made.append(child);
  return made;
}

function elided(same) {
  const letters = [...same];
  if (letters.length < 3 * CONTEXT) return [same];
  return [letters.slice(0, CONTEXT).join(""), element("span", "gap", " […] "), letters.slice(-CONTEXT).join("")];
}

// A row's text columns, each a paragraph. `bounds` are places in the columns joined by a space.
function paragraphs(parts, columns, bounds, pattern, whole) {
  const joined = parts.join(" "), flags = new Uint8Array(joined.length);
  for (let at = 0; at < bounds.length; at += 2) flags.fill(DIFFERS, bounds[at], bounds[at + 1]);
  for (const hit of pattern ? joined.matchAll(pattern) : []) {
    for (let at = hit.index; at < hit.index + hit[0].length; at++) flags[at] |= FOUND;
  }
  let start = 0;
  return parts.flatMap((part, place) => {
    const words = Object.assign(element("p", "words"), { dir: "auto" }), stop = start + part.length;
    for (let end = start; start < stop; start = end) {
      while (end < stop && flags[end] === flags[start]) end++;
      const text = joined.slice(start, end), piece = flags[start] & FOUND ? element("b", "found", text) : text;
      if (flags[start] & DIFFERS) words.append(element("mark", "", piece));
      else words.append(...(flags[start] || whole ? [piece] : elided(text)));
    }
    start = stop + 1;
    return parts.length > 1 ? [element("p", "column", columns[place]), words] : [words];
  });
}

function pairList(section) {
  const data = JSON.parse(section.querySelector("script").textContent), leaks = data.rows.length > 1;
  const [first, second, search, whole, page, previous, next] = ["first", "second", "search", "whole", "page", "previous", "next"]
    .map((name) => section.querySelector(`[name=${name}]`));
  const status = section.querySelector("[role=status]");
  const side = (file, row, bounds) => {
    const [label, parts] = data.rows[file][row];
    return { noun: file ? "test row" : "row", columns: data.columns[file], row, label, parts, bounds };
  };
  const all = data.pairs.map(([reference, other, distance, ...bounds]) => (
    { distance, sides: [side(0, reference, bounds[0]), side(data.rows.length - 1, other, bounds[1])] }
  ));
  let chosen, pattern, shown = 1;

  function fits([one, other]) {
    if (first.value && String(one.label) !== first.value) return false;
    if (second.value === "same") return one.label === other.label;
    if (second.value === "other") return other.label !== null && one.label !== other.label;
    return !second.value || String(other.label) === second.value;
  }

  function choose() {
    const sought = search.value.normalize("NFC").trim();
    pattern = sought && new RegExp(sought.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&").replace(/\s+/g, "\\s+"), "giu");
    chosen = all
      .map((pair) => (leaks || fits(pair.sides) ? pair : { ...pair, sides: [pair.sides[1], pair.sides[0]] }))
      .filter(({ sides }) => fits(sides) && (!pattern || sides.some(({ parts }) => parts.join(" ").search(pattern) >= 0)));
    show(1);
  }

  function drawn({ distance, sides }) {
    const edits = distance ? `${number(distance)} ${distance === 1 ? "edit" : "edits"}` : "the same words";
    return element("div", "pair", sides.map(({ noun, row, label, parts, columns, bounds }, place) => {
      const named = label === null ? [] : [" · label ", element("b", "", element("bdi", "", data.labels[label]))];
      const heading = element("p", "legend", `${noun} ${row}`, named, place ? ` · ${edits}` : []);
      return element("div", "", heading, paragraphs(parts, columns, bounds, pattern, whole.checked));
    }));
  }

  function show(wanted) {
    const pages = Math.max(1, Math.ceil(chosen.length / PAGE));
    page.value = shown = Math.min(pages, Math.max(1, Math.floor(wanted) || 1));
    const from = (shown - 1) * PAGE, pairs = chosen.slice(from, from + PAGE);
    section.querySelector(".pairs").replaceChildren(...pairs.map(drawn));
    status.textContent = pairs.length
      ? `Pairs ${number(from + 1)} to ${number(from + pairs.length)} of ${number(chosen.length)}.`
      : "No pair matches.";
    page.max = pages;
    section.querySelector(".pages").textContent = number(pages);
    section.querySelector(".pager").hidden = pages === 1;
    previous.disabled = shown === 1;
    next.disabled = shown === pages;
  }

  // Back to the top of the list, from which the next Tab reaches the buttons again.
  function turn(wanted) {
    show(wanted);
    status.focus({ preventScroll: true });
    status.scrollIntoView();
  }

  for (const control of [first, second, search]) control.addEventListener("input", choose);
  whole.addEventListener("input", () => show(shown));
  page.addEventListener("change", () => turn(page.valueAsNumber));
  previous.addEventListener("click", () => turn(shown - 1));
  next.addEventListener("click", () => turn(shown + 1));
  for (const link of document.querySelectorAll(`a[href="#${section.id}"][data-labels]`)) {
    link.addEventListener("click", () => {
      [first.value, second.value] = link.dataset.labels.split(" ");
      search.value = "";
      choose();
    });
  }
  choose();
}

document.querySelectorAll("section:has(.pairs)").forEach(pairList);
