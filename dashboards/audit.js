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

// The filters and the page are kept in the address, as `pairs.row=12`, so that a reload or a link gives the same list.
function pairList(section) {
  const data = JSON.parse(section.querySelector("script").textContent), leaks = data.rows.length > 1;
  const filters = [...section.querySelectorAll(".filters [name]")];
  const [first, second, search, row, testRow, cluster, whole, page, previous, next] =
    ["first", "second", "search", "row", "test_row", "cluster", "whole", "page", "previous", "next"]
      .map((name) => section.querySelector(`[name=${name}]`));
  const [list, status] = [".list", "[role=status]"].map((selector) => section.querySelector(selector));
  const side = (file, row, bounds) => {
    const [label, parts] = data.rows[file][row];
    return { noun: file ? "test row" : "row", columns: data.columns[file], row, label, parts, bounds };
  };
  const all = data.pairs.map(([reference, other, distance, cluster, ...bounds]) => (
    { distance, cluster, sides: [side(0, reference, bounds[0]), side(data.rows.length - 1, other, bounds[1])] }
  ));
  const valueOf = (control) => (control === whole ? (whole.checked ? "yes" : "") : control.value.trim());
  const key = (control) => `${section.id}.${control.name}`;
  let chosen, pattern, shown = 1;

  function hasLabels([one, other]) {
    if (first.value && String(one.label) !== first.value) return false;
    if (second.value === "same") return one.label === other.label;
    if (second.value === "other") return other.label !== null && one.label !== other.label;
    return !second.value || String(other.label) === second.value;
  }

  function choose() {
    const sought = search.value.normalize("NFC").trim();
    pattern = sought && new RegExp(sought.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&").replace(/\s+/g, "\\s+"), "giu");
    const [isRow, isTestRow, isCluster] = [row, testRow, cluster].map(numberFilter);
    // Within one file either row can come first, so the one that was asked for does.
    const orders = ({ sides }) => (leaks ? [sides] : [sides, [sides[1], sides[0]]]);
    const fits = (sides) => hasLabels(sides) && isTestRow(sides[1].row);
    const order = (pair) => orders(pair).find((sides) => fits(sides) && isRow(sides[0].row))
      ?? (!leaks && pair.sides.some((each) => isRow(each.row)) && orders(pair).find(fits));
    chosen = all
      .filter((pair) => isCluster(pair.cluster))
      .map((pair) => ({ ...pair, sides: order(pair) }))
      .filter(({ sides }) => sides && (!pattern || sides.some(({ parts }) => parts.join(" ").search(pattern) >= 0)));
  }

  function drawn({ distance, sides }) {
    const edits = distance ? `${number(distance)} ${distance === 1 ? "edit" : "edits"}` : "the same words";
    return element("div", "pair", sides.map(({ noun, row, label, parts, columns, bounds }, place) => {
      const named = label === null ? [] : [" · label ", element("b", "", element("bdi", "", data.labels[label]))];
      const heading = element("p", "legend", `${noun} ${row}`, named, place ? ` · ${edits}` : []);
      return element("div", "", heading, paragraphs(parts, columns, bounds, pattern, whole.checked));
    }));
  }

  function filtersInWords() {
    const inForce = filters.filter((control) => control !== whole && valueOf(control)).map((control) => {
      const caption = control === search ? "Text" : control.parentNode.firstChild.data;
      return `${caption}: “${control.selectedOptions?.[0].text ?? valueOf(control)}”.`;
    });
    const cut = whole.checked ? [] : ["[…] stands for words that both texts have."];
    return [...(inForce.length ? inForce : ["No filter."]), ...cut].join(" ");
  }

  function show(wanted) {
    const pages = Math.max(1, Math.ceil(chosen.length / PAGE));
    page.value = shown = Math.min(pages, Math.max(1, Math.floor(wanted) || 1));
    const from = (shown - 1) * PAGE, pairs = chosen.slice(from, from + PAGE);
    section.querySelector(".pairs").replaceChildren(...pairs.map(drawn));
    const none = data.whole ? "No pair matches." : "No pair on this page matches, but it holds only some of them.";
    status.textContent = pairs.length
      ? `Pairs ${number(from + 1)} to ${number(from + pairs.length)} of ${number(chosen.length)}.`
      : none;
    section.querySelector(".printed").textContent = `${status.textContent} ${filtersInWords()}`;
    page.max = pages;
    section.querySelector(".pages").textContent = number(pages);
    section.querySelector(".buttons").hidden = pages === 1;
    // A button that is really disabled would lose the focus.
    previous.ariaDisabled = shown === 1;
    next.ariaDisabled = shown === pages;
  }

  function readAddress() {
    const query = new URLSearchParams(location.search);
    for (const control of filters) {
      if (control === whole) whole.checked = query.has(key(whole));
      else control.value = query.get(key(control)) ?? "";
      if (control.selectedIndex === -1) control.value = "";
    }
    choose();
    show(Number(query.get(key(page))));
  }

  function addressWith(values) {
    const address = new URL(location);
    for (const control of [...filters, page]) {
      const value = values(control);
      if (value) address.searchParams.set(key(control), value);
      else address.searchParams.delete(key(control));
    }
    return address;
  }

  function turn(wanted) {
    show(wanted);
    if (list.getBoundingClientRect().top < 0) list.scrollIntoView();
    history.replaceState(null, "", addressWith((control) => (control === page && shown === 1 ? "" : valueOf(control))));
  }

  // A link's own address would load the whole page again, and clear the other list's filters.
  function follow(event) {
    if (event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    const query = new URLSearchParams(event.currentTarget.search);
    const address = addressWith((control) => (control === whole ? valueOf(whole) : query.get(key(control))));
    history.pushState(null, "", Object.assign(address, { hash: section.id }));
    readAddress();
    status.focus({ preventScroll: true });
    section.scrollIntoView();
  }

  for (const control of filters) {
    control.addEventListener("input", () => {
      choose();
      turn(control === whole ? shown : 1);
    });
  }
  page.addEventListener("change", () => turn(page.valueAsNumber));
  previous.addEventListener("click", () => turn(shown - 1));
  next.addEventListener("click", () => turn(shown + 1));
  for (const link of document.querySelectorAll(`a[href^="?${section.id}."]`)) link.addEventListener("click", follow);
  addEventListener("popstate", readAddress);
  readAddress();
}

// Gives a test of a number against what was typed in a box. An empty box, or none, lets every number through.
function numberFilter(box) {
  const typed = box?.value.replace(/[,\s]/g, "");
  return (value) => !typed || value === Number(typed);
}

document.querySelectorAll("section:has(.pairs)").forEach(pairList);
