// Draws the charts and runs the word search. The corpus's text reaches the page only as textContent.
const byId = (id) => document.getElementById(id);
const { config, curve, entries } = JSON.parse(byId("data").textContent);
const MATCHES = 12;

// With `ast`, Vega interprets its expressions, as the page's security policy forbids eval.
const draw = (place, spec) => vegaEmbed(place, spec, { config, ast: true, renderer: "svg", actions: false });

function element(tag, ...children) {
  const node = document.createElement(tag);
  node.append(...children);
  return node;
}

const fold = (text) => text.normalize("NFKC").toLowerCase().trim();
const words = entries.map(([word, pos, cf, df, chances, decay2, decay3, forms, lines]) => ({
  word, pos, cf, df, chances, decay2, decay3, lines, spellings: [word, ...forms].map(fold),
}));

function matching(typed) {
  const text = fold(typed);
  if (!text) return words.filter((entry) => entry.pos === "名詞" && /^[ァ-ー一-龥]{2}/.test(entry.word)).concat(words);
  const bestFirst = [
    (entry) => entry.word === typed.trim(),
    (entry) => entry.spellings[0] === text,
    (entry) => entry.spellings.includes(text),
    (entry) => entry.spellings[0].startsWith(text),
    (entry) => entry.spellings[0].includes(text),
    // An inflected form with its ending, or a compound that the dictionary splits.
    (entry) => entry.spellings.some((spelling) => spelling.length > 1 && text.startsWith(spelling)),
  ];
  return bestFirst.flatMap((test) => words.filter(test));
}

function show(entry, view) {
  const { decay2, decay3, df } = entry;
  const rows = entry.chances.map((p_repeat, i) => ({ k: i + 1, df: df[i], p_repeat, decay2, decay3 }));
  const count = (n, noun) => `${n.toLocaleString("en")} ${noun}${n === 1 ? "" : "s"}`;
  byId("word").replaceChildren(entry.word, element("small", entry.pos));
  byId("counts").textContent = `${count(entry.cf, "occurrence")} in ${count(df[0], "document")}`;
  byId("curve-rows").replaceChildren(
    ...rows.map((row) => element("tr", ...Object.values(row).map((value) => element("td", value ?? "")))),
  );
  byId("lines").replaceChildren(
    ...entry.lines.map(([left, keyword, right, source]) =>
      element("li", left, element("mark", keyword), right, element("cite", source)),
    ),
  );
  view.data("rows", rows).runAsync();
}

function search(view) {
  const found = [...new Set(matching(byId("query").value))].slice(0, MATCHES);
  const buttons = found.map((entry) => {
    const button = element("button", entry.word, element("small", entry.pos));
    button.addEventListener("click", () => {
      for (const other of buttons) other.setAttribute("aria-pressed", other === button);
      show(entry, view);
    });
    return button;
  });
  byId("matches").replaceChildren(...buttons);
  byId("no-match").hidden = found.length > 0;
  byId("entry").hidden = !found.length;
  buttons[0]?.click();
}

// Vega measures the labels, so their font must be there first.
await Promise.allSettled([...document.fonts].map((font) => font.load()));
if (words.length) {
  const { view } = await draw(byId("curve"), curve);
  byId("query").addEventListener("input", () => search(view));
  search(view);
}
for (const place of document.querySelectorAll(".chart")) {
  await draw(place, JSON.parse(place.textContent)).catch(reportError);
  await new Promise((resume) => setTimeout(resume));
}
document.body.dataset.ready = "true";
