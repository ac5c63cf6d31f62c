// A run's page. Its address is the filter and one case: #q=port&level=must&case=links/soft.final-dot

const CASES_AT_FIRST = 5;
const FEW_MATCHES = 10; // So few are shown at once.
const NOTHING = { case: "No failing case", place: "No listed place" };

const form = one("#filter");
const status = one("#matches");
const fields = form ? [...form.elements].filter((field) => field.name) : [];
const causes = all(".cause").map((details) => ({
  details,
  title: one(".title", details).textContent,
  articles: all("article", details),
  places: all(".places li", details),
  matching: [],
  matchingPlaces: [],
  isWhole: false,
  tally: one("summary small", details).insertAdjacentElement("afterend", element("small", { className: "tally" })),
  more: details.appendChild(element("button", { type: "button", className: "more", hidden: true })),
}));
const searchTexts = new Map();

const filterNow = () => Object.fromEntries(fields.map((field) => [field.name, field.value]));
const folded = (text) => text.normalize("NFC").toLowerCase();

function searchText(article, cause) {
  if (!searchTexts.has(article)) {
    const parts = all("h3, dd:not(.rerun, .rule)", article).map((part) => part.textContent);
    const inputs = all(".input", article).map(exactText); // A diff may give a place with no text.
    searchTexts.set(article, folded([cause.title, ...parts, ...inputs].join("\n")));
  }
  return searchTexts.get(article);
}

function isMatch(article, cause, { q, level, rule, feature }) {
  const { dataset } = article;
  return (
    (!level || dataset.level === level) &&
    (!rule || dataset.rule === rule) &&
    (!feature || dataset.feature.split(" ").includes(feature)) &&
    (!q.trim() || searchText(article, cause).includes(folded(q.trim())))
  );
}

function showCases(cause) {
  const shown = new Set(cause.isWhole ? cause.matching : cause.matching.slice(0, CASES_AT_FIRST));
  for (const article of cause.articles) article.hidden = !shown.has(article);
  if (cause.details.open) shown.forEach(addCopyButtons);
  cause.more.hidden = shown.size === cause.matching.length;
  cause.more.textContent = `Show ${count(cause.matching.length - shown.size, "more case")}`;
}

// The page of a diff lists many more places than it has examples.
function filterPlaces(cause, text) {
  const isInTitle = folded(cause.title).includes(text);
  for (const place of cause.places) place.hidden = !isInTitle && !folded(place.textContent).includes(text);
  cause.matchingPlaces = cause.places.filter((place) => !place.hidden);
}

function applyFilter() {
  const filter = filterNow();
  const isFiltered = Object.values(filter).some((value) => value.trim());
  for (const cause of causes) cause.matching = cause.articles.filter((article) => isMatch(article, cause, filter));
  for (const cause of causes) filterPlaces(cause, folded(filter.q.trim()));
  const noun = causes.some((cause) => cause.places.length) ? "place" : "case";
  const size = (cause) => cause.matchingPlaces.length || cause.matching.length;
  const left = causes.filter(size);
  const total = (some) => some.reduce((sum, cause) => sum + size(cause), 0);
  const matches = total(left);
  for (const cause of causes) {
    const { details } = cause;
    details.hidden = !size(cause);
    const opens = isFiltered && (matches <= FEW_MATCHES || noun === "place");
    if (opens || cause.wasOpened) details.open = opens;
    cause.wasOpened = opens;
    cause.tally.textContent = isFiltered ? `\u00a0(${size(cause)} in the filter)` : "";
    showCases(cause);
  }
  for (const section of all(".causes")) {
    const own = left.filter(({ details }) => section.contains(details));
    const heading = one("h2", section);
    const narrowed = `${heading.dataset.name}: ${count(own.length, "cause")} of ${count(total(own), noun)} in the filter`;
    heading.textContent = isFiltered ? narrowed : heading.dataset.whole;
    section.hidden = !own.length;
  }
  const found = matches ? `${count(matches, noun)} in ${count(left.length, "cause")}` : NOTHING[noun];
  status.textContent = isFiltered ? `${found} ${matches > 1 ? "match" : "matches"} the filter.` : "";
}

function showAddress() {
  const address = readAddress();
  for (const field of fields) {
    field.value = address[field.name] ?? "";
    if (field.selectedIndex < 0) field.value = "";
  }
  if (form) applyFilter();
  one(".chosen")?.classList.remove("chosen");
  one("#unknown-case")?.remove();
  if (address.case) showCase(address.case);
}

function showCase(id) {
  const chosen = all("[data-case]").find(({ dataset }) => dataset.case === id);
  if (!chosen) {
    const message = `The case ${id} is not among this run's failures.`;
    one("h1").after(element("p", { id: "unknown-case", className: "to-do", role: "alert" }, message));
    return;
  }
  const cause = causes.find(({ articles }) => articles.includes(chosen));
  if (cause && !cause.matching.includes(chosen)) {
    history.replaceState(null, "", toAddress({ case: id })); // The filter would hide it.
    return showAddress();
  }
  chosen.closest("details").open = true;
  if (cause) {
    cause.isWhole ||= cause.matching.indexOf(chosen) >= CASES_AT_FIRST;
    showCases(cause);
  }
  chosen.classList.add("chosen");
  chosen.focus({ preventScroll: true });
  chosen.scrollIntoView({ block: "nearest" });
}

function changeFilter() {
  history.replaceState(null, "", toAddress(filterNow()));
  one(".chosen")?.classList.remove("chosen");
  applyFilter();
}

if (form) {
  form.hidden = false;
  form.addEventListener("input", changeFilter);
  form.addEventListener("submit", (event) => event.preventDefault());
  form.addEventListener("reset", (event) => {
    event.preventDefault();
    for (const field of fields) field.value = "";
    changeFilter();
  });
}

for (const cause of causes) {
  cause.details.addEventListener("toggle", () => showCases(cause));
  cause.more.addEventListener("click", () => {
    cause.isWhole = true;
    showCases(cause);
    cause.matching[CASES_AT_FIRST].focus();
  });
}

// A case's link holds no filter, so that it can be passed on. Following it here keeps the filter.
document.addEventListener("click", (event) => {
  const link = event.target.closest("a");
  if (link && isPlainClick(event)) {
    event.preventDefault();
    location.hash = toAddress({ ...filterNow(), ...readAddress(link.hash) });
  }
});

followAddress(showAddress);
