// Runs before Neo4j Browser does. `ATLAS`, the style and two queries, is put above by bundle.py.
(() => {
  // The server lets the page load the guide under one spelling of its host only.
  if (location.hostname === "localhost") {
    location.hostname = "127.0.0.1";
    return;
  }

  // Whatever was typed becomes one Cypher literal, so it can never be read as part of a query.
  function literal(text, kind) {
    const value = text.trim();
    if (value === "") return "null";
    if (kind === "count") return String(Math.trunc(Number(value)) || 1);
    if (kind === "program" && /^\d{1,15}$/.test(value)) return String(Number(value));
    return JSON.stringify(value);
  }

  function firstQuery() {
    // Any page can link here, and this query runs unasked, so only a rank or a name is taken.
    const program = new URLSearchParams(location.search).get("program") ?? "";
    return /^[AB\d-]+$/.test(program)
      ? ATLAS.lineage.replaceAll("$program", literal(program, "program"))
      : ATLAS.welcome.replace(/\$(\w+)/g, (_, name) => ATLAS.examples[name]);
  }

  // The Browser reads these as it starts. They are set once, so that a user's own changes last.
  const settings = JSON.parse(localStorage.getItem("neo4j.settings")) ?? {};
  const style = JSON.stringify(ATLAS.style);
  const grass = localStorage.getItem("neo4j.grass") ?? "";
  if (localStorage.getItem("atlas.style") !== style || !grass.includes("KEY_MUTATION")) {
    localStorage.setItem("atlas.style", style);
    localStorage.setItem("neo4j.grass", style);
    // A program has up to thousands of neighbours, and they have many more edges among them.
    Object.assign(settings, { autoComplete: false, maxNeighbours: 40, showWheelZoomInfo: false });
  }
  localStorage.setItem("neo4j.settings", JSON.stringify({ ...settings, initCmd: firstQuery() }));

  function fillQuery(form) {
    for (const place of form.querySelectorAll("[data-name]")) {
      const box = form.elements[place.dataset.name];
      place.textContent = literal(box.value, box.dataset.kind);
    }
  }

  document.addEventListener("input", ({ target }) => {
    if (target.form?.matches(".atlas-draw")) fillQuery(target.form);
  });

  document.addEventListener("submit", (event) => {
    if (!event.target.matches(".atlas-draw")) return;
    event.preventDefault();
    // The Browser gives each query in a guide an icon that runs it.
    event.target.querySelector("pre > i").click();
  });

  // The panel of properties covers a third of a picture, so it is shut until something is clicked.
  const panelButton = (verb) => `[aria-label="${verb} the node properties display"]`;
  const pictures = new WeakSet();

  document.addEventListener("click", ({ target }) => {
    const frame = target.closest("g.node, g.relationship")?.closest('[data-testid="frame"]');
    frame?.querySelector(panelButton("Expand"))?.click();
  });

  new MutationObserver(() => {
    const picture = document.querySelector("svg.neod3viz");
    if (picture && !pictures.has(picture)) {
      pictures.add(picture);
      picture.closest('[data-testid="frame"]').querySelector(panelButton("Collapse"))?.click();
    }
    // Have the login form ready for a paste.
    const box = document.querySelector('input[data-testid="password"]:not([placeholder])');
    if (box) {
      const user = document.querySelector('input[data-testid="username"]');
      if (user?.value === "") {
        user.focus();
        document.execCommand("insertText", false, "neo4j"); // the form heeds only typed text
      }
      box.placeholder = "Paste from `atlas password`";
      box.focus();
    }
  }).observe(document.documentElement, { childList: true, subtree: true });
})();
