// The scoreboard. Its address is the view and the open panel: #text=chat&language=Go&sort=false&level=must&target=mylib&rule=END-SOFT
// A panel shows a target, a rule, a cell (both) or a case. `table` is needed only where the first table is not meant.

const dialog = one("dialog");
const panel = one("#panel");
const levelField = one("#filter select");
const failures = one("#failures");
const tables = all("section", failures).map((section) => ({
  key: section.dataset.table,
  title: one("h3", section).textContent,
  targets: byData(".target", "target", section),
  rules: byData("details.rule", "rule", section),
  cases: byData("article", "case", section),
}));

function byData(selector, name, root) {
  return new Map(all(selector, root).map((found) => [found.dataset[name], found]));
}

const viewOf = ({ text, language, sort, level }) => ({ text, language, sort, level });
const hasPanel = (address) => address.target || address.rule || address.case;
const tableOf = (node) => tables.find(({ key }) => key === node.closest("[data-table]").dataset.table);
const nameOf = (target) => one("summary", target).textContent;
const note = (...children) => element("p", { className: "quiet" }, ...children);

function findTable({ table, target, rule, case: id }) {
  const fits = ({ key, targets, rules, cases }) =>
    (!table || key === table) && (!target || targets.has(target)) && (!rule || rules.has(rule)) && (!id || cases.has(id));
  return tables.find(fits);
}

function addressIn(table, parts) {
  return toAddress({ table: findTable(parts) === table ? "" : table.key, ...parts });
}

// The panel

const answersIn = (article) => all("[data-targets]", article);
const isFrom = (answer, key) => answer.dataset.targets.split(" ").includes(key);
const isFailedBy = (article, key) => answersIn(article).some((answer) => isFrom(answer, key));

function row(label, properties, ...children) {
  return [element("dt", {}, label), element("dd", properties, ...children)];
}

// A copy of the case with only this target's answer, or with every wrong answer if there is no target.
function caseFor(table, id, key, withRule) {
  const source = table.cases.get(id);
  const article = source.cloneNode(true);
  const facts = one("dl", article);
  article.removeAttribute("id");
  one("h3 a", article).href = addressIn(table, { target: key, case: id });
  const rule = one("p", source.parentNode);
  if (withRule && rule.textContent) facts.append(...row("rule", { className: "prose" }, ...rule.cloneNode(true).childNodes));
  if (key) {
    for (const answer of answersIn(article)) if (!isFrom(answer, key)) answer.remove();
    for (const from of all(".by", article)) from.remove();
    const target = table.targets.get(key);
    const withId = (command) => command.replace(/ID(?=\)?$)/, id); // An ID needs no quotes.
    const shown = withId(one(".command", target).textContent);
    facts.append(...row("rerun", { className: "rerun" }, shown));
    Object.assign(facts.lastChild.dataset, { copy: "", exact: JSON.stringify(withId(JSON.parse(target.dataset.rerun))) });
  } else {
    for (const answer of answersIn(article)) {
      const links = answer.dataset.targets.split(" ").map((target) =>
        element("a", { href: addressIn(table, { target, case: id }) }, nameOf(table.targets.get(target))),
      );
      one("dd.by", answer).replaceChildren(...links.flatMap((link) => [", ", link]).slice(1));
    }
  }
  addCopyButtons(article);
  return article;
}

function targetPanel(table, { target: key }) {
  const target = table.targets.get(key);
  const level = levelField?.value;
  const casesOf = (cause) =>
    cause.dataset.cases.split(" ").filter((id) => !level || table.cases.get(id).dataset.level === level);
  const kind = one(`[data-table="${table.key}"] .ranking`).dataset.rankedFor;
  const order = one("ol", target).dataset[kind]?.split(" ") ?? [];
  const listed = all("li", target).filter((cause) => casesOf(cause).length);
  listed.sort((a, b) => order.indexOf(a.dataset.number) - order.indexOf(b.dataset.number));
  const causes = listed.map((cause, index) => {
    const number = element("span", { className: "number" }, `${index + 1}.`);
    const summary = element("summary", {}, number, " ", ...cause.cloneNode(true).childNodes);
    if (level) one("small", summary).after(element("small", {}, `\u00a0(${casesOf(cause).length} at this level)`));
    const details = element("details", { className: "cause" }, summary);
    const fill = () => details.append(...casesOf(cause).map((id) => caseFor(table, id, key, true)));
    details.addEventListener("toggle", fill, { once: true });
    return details;
  });
  const failed = listed.flatMap(casesOf).length;
  const atLevel = level ? ` at the level ${level}` : "";
  const leads = all(".lead", target)
    .filter(({ dataset }) => !dataset.text || dataset.text === kind)
    .map((line) => Object.assign(line.cloneNode(true), { hidden: false }));
  const before = leads.map((line) => (line.matches(".lack") ? "a lacking feature, and " : "unsafe HTML, and ")).join("");
  let heading = `Fix first: ${before}${count(causes.length, "cause")} of ${count(failed, "case")}${atLevel}`;
  if (!failed) heading = `It fails no case${atLevel}${Number(target.dataset.skipped) ? " that was judged, and skips others" : ""}.`;
  const facts = one("dl", target).cloneNode(true);
  for (const line of all(".slowest", facts)) line.append(" ", copyButton("message", JSON.parse(line.dataset.message)));
  return [nameOf(target), note(table.title), facts, element("h3", {}, heading), ...leads, ...causes];
}

function rulePanel(table, address) {
  const { target: key, rule: name } = address;
  const rule = table.rules.get(name);
  const level = levelField?.value;
  const cases = all("article", rule)
    .filter((article) => (!level || article.dataset.level === level) && (!key || isFailedBy(article, key)))
    .map((article) => caseFor(table, article.dataset.case, key, false));
  const tally = key
    ? (openerOf(table, address)?.title ?? "It has no case")
    : `${count(cases.length, "case")} that some target fails`;
  return [
    key ? `${nameOf(table.targets.get(key))}: ${name}` : name,
    element("p", {}, `${tally}${level ? `, at the level ${level}` : ""}.`),
    note(...one("p", rule).cloneNode(true).childNodes),
    ...cases,
  ];
}

function casePanel(table, { target: key, case: id }) {
  if (!key) return [id, caseFor(table, id, "", true)];
  const name = nameOf(table.targets.get(key));
  if (!isFailedBy(table.cases.get(id), key)) {
    const { skip = "", notAsked = "" } = table.cases.get(id).dataset;
    let outcome = "passes this case";
    if (skip.split(" ").includes(key)) outcome = "skips this case, which counts as not passed";
    if (notAsked.split(" ").includes(key)) outcome = "was not given this case";
    return [`${name}: ${id}`, element("p", {}, `${name} ${outcome}. These targets fail it:`), caseFor(table, id, "", true)];
  }
  const failing = answersIn(table.cases.get(id)).flatMap((answer) => answer.dataset.targets.split(" "));
  const tally = `${failing.length} of ${count(table.targets.size, "target")}`;
  const link = element("a", { href: addressIn(table, { case: id }) }, `${tally} fail it: see their answers`);
  return [`${name}: ${id}`, caseFor(table, id, key, true), ...(failing.length > 1 ? [element("p", {}, link)] : [])];
}

function panelFor(address) {
  const table = findTable(address);
  if (table) return (address.case ? casePanel : address.rule ? rulePanel : targetPanel)(table, address);
  const named = [address.target, address.rule, address.case].filter(Boolean).join(", ");
  const why = address.case ? " It holds only the cases that some target fails." : "";
  return ["Not on this page", element("p", {}, `This scoreboard has nothing for ${named}.${why}`)];
}

// The link in the page that opens this panel, or the cell that holds its case.
function openerOf(table, { target, rule, case: id }) {
  const address = addressIn(table, { target, rule: id ? table.cases.get(id).parentNode.dataset.rule : rule });
  return all("tbody:not([hidden]) a").find((link) => link.hash === address);
}

let shown = {}; // The address of the open panel.
const visited = new Map(); // The panels since the dialog opened, so that Back finds each as it was left.

function showPanel(address) {
  const earlier = visited.get(toAddress(shown));
  if (earlier) earlier.scrollTop = panel.scrollTop;
  if (!visited.has(toAddress(address))) {
    const [title, ...content] = panelFor(address);
    if (content.some((part) => part.matches("article, .cause"))) content.push(one(".key", failures).cloneNode(true));
    visited.set(toAddress(address), { title, content, scrollTop: 0 });
  }
  const { title, content, scrollTop } = visited.get(toAddress(address));
  one("#panel-title").textContent = title;
  panel.replaceChildren(...content);
  if (!dialog.open) dialog.showModal();
  panel.scrollTop = scrollTop;
  panel.focus();
}

function showAddress() {
  const address = readAddress();
  showView(address);
  if (hasPanel(address)) {
    showPanel(address);
  } else if (hasPanel(shown)) {
    visited.clear();
    dialog.close();
    // The browser gives the focus back, unless the panel was opened by an address.
    const table = findTable(shown);
    if (table && !document.activeElement.matches("table a")) openerOf(table, shown)?.focus();
  }
  shown = address;
}

// Each step of history knows how many panels were opened on the way to it, so that closing can go back past them all.
function open(parts) {
  const address = toAddress({ ...viewOf(readAddress()), ...parts });
  if (address === location.hash) return;
  const depth = dialog.open ? history.state?.depth && history.state.depth + 1 : 1;
  history.pushState({ depth }, "", address);
  showAddress();
}

function replaceAddress(parts) {
  history.replaceState(null, "", toAddress(parts));
  showAddress();
}

dialog.addEventListener("close", () => {
  if (dialog.open || !hasPanel(readAddress())) return;
  if (history.state?.depth) history.go(-history.state.depth);
  else replaceAddress(viewOf(readAddress()));
});
one("#close").addEventListener("click", () => dialog.close());

// The dialog has no padding, so only its backdrop is hit. A selection that is dragged out to there is no click.
let pressed;
dialog.addEventListener("pointerdown", (event) => (pressed = event.target));
dialog.addEventListener("click", (event) => event.target === dialog && pressed === dialog && dialog.close());

document.addEventListener("click", (event) => {
  const link = event.target.closest("a");
  if (!link || !isPlainClick(event)) return;
  event.preventDefault();
  if (link.matches(".skip")) one(link.hash).focus();
  else open(readAddress(link.hash));
});

// The tables

function showView({ level, ...view }) {
  if (levelField) {
    choose(levelField, level);
    for (const body of all(".matrix tbody")) body.hidden = body.dataset.level !== levelField.value;
  }
  for (const table of all(".ranking")) showRanking(table, view);
  for (const table of all("[data-arrows]")) {
    const isShown = (control) => !control.closest("[hidden]");
    if (!all("[tabindex='0']", table).some(isShown)) makeTabStop(table, all("tbody a", table).find(isShown));
  }
}

// Each row holds its rank for each kind of text. A column that was picked goes before that.
function showRanking(table, { text, language, sort }) {
  const section = table.closest("section");
  const kind = choose(one("[name=text]", section), text) || table.dataset.rankedFor;
  language = choose(one("[name=language]", section), language);
  if (kind) table.dataset.rankedFor = kind;
  for (const cell of all("[data-text]", table)) cell.hidden = cell.dataset.text !== kind;
  for (const plot of all(".plot", section)) plot.classList.toggle("other", plot.dataset.kind !== kind);
  for (const dot of all(".dot", section)) dot.classList.toggle("faded", Boolean(language) && dot.dataset.language !== language);

  const headers = all("[data-sort]", table);
  const header = headers.find(({ dataset, hidden }) => dataset.sort === sort && !hidden);
  for (const other of headers) other.ariaSort = other === header ? "other" : null;
  const rank = (row) => Number(row.dataset[kind ?? "default"]);
  const merit = (row) => (header ? Number(row.cells[header.cellIndex].dataset.merit ?? -Number.MAX_VALUE) : -rank(row));

  const rows = all("tbody tr", table);
  const name = (row) => one("a", row).textContent;
  rows.sort((a, b) => merit(b) - merit(a) || rank(a) - rank(b) || name(a).localeCompare(name(b), "en"));
  for (const row of rows) row.hidden = Boolean(language) && row.dataset.language !== language;
  for (const row of rows) row.cells[0].textContent = 1 + rows.filter((other) => !other.hidden && merit(other) > merit(row)).length;
  // To move a row would take the focus from its link.
  if (rows.some((row, index) => row.sectionRowIndex !== index)) table.tBodies[0].append(...rows);

  const caption = one(".order", section);
  const order = header
    ? `Best first, by ${one("button", header).textContent}${header.dataset.text ? `, in ${kind}` : ""}.`
    : caption.dataset[kind ?? "default"];
  caption.textContent = language ? `${order} Only ${language}.` : order;
}

// This sets a list to a value from the address, or to its first if it has no such value.
function choose(field, value) {
  if (!field) return "";
  field.value = value;
  if (field.selectedIndex < 0) field.selectedIndex = 0;
  return field.value;
}

// A table is one stop for Tab, and the arrow keys move within it.
function makeTabStop(table, control) {
  for (const other of all("[tabindex='0']", table)) other.tabIndex = -1;
  if (control) control.tabIndex = 0;
}

function moveByArrow(table, event) {
  const rows = all("thead tr, tbody:not([hidden]) tr", table)
    .map((row) => all("a, button", row).filter((control) => control.offsetParent))
    .filter((controls) => controls.length);
  const y = rows.findIndex((controls) => controls.includes(event.target));
  const x = rows[y].indexOf(event.target);
  const moves = {
    ArrowLeft: [y, x - 1], ArrowRight: [y, x + 1], ArrowUp: [y - 1, x], ArrowDown: [y + 1, x],
    Home: [y, 0], End: [y, Infinity], PageUp: [y - 10, x], PageDown: [y + 10, x],
  };
  if (!moves[event.key] || !isPlainClick(event)) return;
  const within = (list, index) => list[Math.max(0, Math.min(index, list.length - 1))];
  within(within(rows, moves[event.key][0]), moves[event.key][1]).focus();
  event.preventDefault();
}

for (const header of all("[data-sort]")) {
  const title = one("span", header);
  const button = element("button", { type: "button", title: "Sort by this column, or go back to the ranking" }, title.textContent);
  button.addEventListener("click", () => replaceAddress({ ...readAddress(), sort: header.ariaSort ? "" : header.dataset.sort }));
  title.replaceWith(button);
}

for (const form of all(".choices")) {
  form.hidden = false;
  form.addEventListener("input", ({ target }) => replaceAddress({ ...readAddress(), [target.name]: target.value }));
}

for (const table of all("[data-arrows]")) {
  const board = tableOf(table);
  const headers = table.tHead.rows[0].cells;
  for (const link of all("a", table)) {
    const { target = headers[link.parentNode.cellIndex].dataset.target, rule } = readAddress(link.hash);
    link.href = addressIn(board, { target, rule });
  }
  for (const control of all("a, button", table)) control.tabIndex = -1;
  table.addEventListener("focusin", (event) => makeTabStop(table, event.target));
  table.addEventListener("keydown", (event) => moveByArrow(table, event));
}

if (levelField) {
  levelField.form.hidden = false;
  levelField.addEventListener("input", () => replaceAddress({ ...readAddress(), level: levelField.value }));
}
one(".arrows-hint").hidden = false;
failures.remove();
followAddress(showAddress);
