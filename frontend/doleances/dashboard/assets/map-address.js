// The map page's controls. Each one changes the address or sends a command; `map_page/callbacks.py` does the rest.
// `map_page/controls.py` says which attribute does what.
(() => {
  const POLL_MS = 2500;
  const TYPING_MS = 280;
  const $ = (selector) => document.querySelector(selector);
  const here = () => new URLSearchParams(location.search);
  const kept = () => $(".explorer").dataset.kept.split(" ");
  let drawn = { keys: {} };
  let requestsSent = 0;
  let commandsSent = 0;
  let correcting = false;
  let typing, toastTimer;

  function open(keys, { replace = false, selects = false } = {}) {
    if (`?${keys}` !== location.search) history[replace ? "replaceState" : "pushState"](null, "", `?${keys}`);
    follow();
    // The picture of a new selection is asked for with its panels, not after them.
    if (selects && keys.get("map") === drawn.map) mapScene.fetchPicture(location.search.slice(1));
  }

  // Only the last request is answered. If the server is away, `poll` says so, and asks again when it is back.
  async function follow() {
    $(".explorer").ariaBusy = true;
    const number = ++requestsSent;
    const body = JSON.stringify({ address: location.search.slice(1), keys: drawn.keys });
    const asked = fetch("/panels", { method: "POST", headers: { "Content-Type": "application/json" }, body });
    const reply = await asked.then((response) => (response.ok ? response.json() : null)).catch(() => null);
    if (number === requestsSent) reply ? draw(reply) : ($("#offline").hidden = false);
  }

  // A link holds a selection. How it is shown carries over, as long as the question is the same.
  function select(href) {
    const [keys, now] = [new URLSearchParams(href.slice(href.indexOf("?"))), here()];
    if (keys.get("map") === drawn.map && $(".explorer").dataset.shows === "map") {
      for (const key of kept()) if (now.has(key) && !keys.has(key)) keys.set(key, now.get(key));
      if (keys.get("stage") === "check") keys.delete("stage");
    }
    open(keys, { selects: true });
    showSearch();
  }

  function change(changes, options) {
    const keys = here();
    keys.set("map", drawn.map);
    if (!("answer" in changes || "like" in changes)) keys.delete("page");
    for (const [key, value] of Object.entries(changes)) value ? keys.set(key, value) : keys.delete(key);
    open(keys, options);
  }

  function showSearch() {
    clearTimeout(typing);
    if ($('[name="q"]')) $('[name="q"]').value = here().get("q") ?? "";
  }

  function search(text) {
    clearTimeout(typing);
    // While a search is being typed, its stages take one step of the history.
    const before = here().get("q");
    const replace = Boolean(before && text && text.startsWith(before));
    change({ q: text.trim(), answer: "", like: "" }, { replace, selects: true });
  }

  function send(command) {
    if (correcting) return;
    correcting = true;
    dash_clientside.set_props("command", { data: { ...command, address: drawn.address, number: ++commandsSent } });
  }

  function toast(message, failed) {
    const box = $("#toast");
    box.textContent = message;
    box.className = failed ? "shown failed" : "shown";
    clearTimeout(toastTimer);
    toastTimer = setTimeout(() => (box.className = ""), failed ? 9000 : 4000);
  }

  const closeMenus = (but) => document.querySelectorAll(".menu[open]").forEach((menu) => menu === but || (menu.open = false));
  const on = (type, handle) => document.addEventListener(type, (event) => $(".explorer") && handle(event, event.target));

  on("click", (event, target) => {
    const control = target.closest?.('a[href^="?"], [data-href], [data-theme], [data-set], button[data-command]');
    closeMenus(control || target.closest?.("[download], [data-tool]") ? null : target.closest?.(".menu"));
    if (!control || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    const { set, command, theme, href } = control.dataset;
    if (set) change(JSON.parse(set));
    else if (command) send(JSON.parse(command));
    else if (theme && (event.shiftKey || !control.href)) pickTheme(theme, { adding: event.shiftKey });
    else select(href ?? control.getAttribute("href"));
  });

  document.addEventListener("toggle", ({ target }) => target.querySelector('.questions [aria-current="true"]')?.scrollIntoView({ block: "nearest" }), true);

  function pickTheme(theme, { adding }) {
    const keys = here();
    for (const key of ["status", "answer", "like", "page"]) keys.delete(key);
    if (!adding) keys.delete("theme");
    keys.has("theme", theme) ? keys.delete("theme", theme) : keys.append("theme", theme);
    select(`?${keys}`);
  }

  on("change", (_, target) => {
    if (target.matches("select") && !target.form) change({ [target.name]: target.value, columns: "" });
  });

  on("input", (_, target) => {
    if (target.name !== "q") return;
    clearTimeout(typing);
    typing = setTimeout(() => search(target.value), TYPING_MS);
  });

  on("submit", (event, form) => {
    event.preventDefault();
    closeMenus();
    const fields = Object.fromEntries(new FormData(form, event.submitter));
    if (!form.dataset.command) return "q" in fields ? search(fields.q) : change(fields);
    send({ ...JSON.parse(form.dataset.command), ...fields });
    form.reset();
  });

  on("keydown", (event, target) => {
    if (event.key === "Escape") {
      const menu = $(".menu[open] summary");
      menu ? menu.focus() : $(".back")?.click();
      return closeMenus();
    }
    if (target.matches("input, select, textarea") || event.altKey || event.repeat) return;
    const key = event.key.toLowerCase();
    const tool = { "+": "in", "=": "in", "-": "out", 0: "whole" }[key];
    const control = event.ctrlKey || event.metaKey ? key === "z" && $(".undo") : $(`[data-key="${CSS.escape(key)}"], [data-tool="${tool}"]`);
    // A verdict is for the answer on the screen: wait until the last one's successor is there.
    if (control && $(".explorer").ariaBusy !== "true") control.click();
    if (key === "/") $('[name="q"]').focus();
    if (control || key === "/") event.preventDefault();
  });

  window.addEventListener("popstate", () => {
    if (!$(".explorer")) return;
    closeMenus();
    follow();
    showSearch();
  });

  // Maps that are built meanwhile, and corrections made elsewhere, show without a reload.
  async function poll() {
    try {
      const stamp = await (await fetch(`/stamp?map=${drawn.map ?? ""}`)).text();
      if (drawn.stamp && stamp !== drawn.stamp) follow();
      const jobs = await fetch("/api/jobs");
      const running = jobs.ok && (await jobs.json()).find((job) => job.state === "running");
      $(".explorer").toggleAttribute("data-building", Boolean(running));
      if (running) $("#blank progress")?.setAttribute("value", running.done);
      if (!$("#offline").hidden) follow();
      $("#offline").hidden = true;
    } catch {
      $("#offline").hidden = false;
      correcting = false;
    }
    setTimeout(poll, POLL_MS);
  }

  // A list starts at its top when it shows something else, and keeps its place through a correction.
  function rewind(before, after) {
    const [old, now] = [before, after].map((state) => new URLSearchParams(state.address));
    if (before.address !== after.address && "reading" in after.parts) $("#reading .scroll")?.scrollTo(0, 0);
    if (old.getAll("theme").join() !== now.getAll("theme").join()) {
      const chosen = $(`#themes [data-theme="${CSS.escape(now.getAll("theme").at(-1))}"]`);
      chosen?.scrollIntoView({ block: "nearest", container: "nearest" });
    }
    if (old.get("stage") !== now.get("stage") || (now.get("stage") === "compare" && old.get("theme") !== now.get("theme"))) {
      $("#stage .scroll")?.scrollTo(0, 0);
    }
  }

  // Opening an answer takes the keyboard to it, and closing it goes back to its place in the list.
  function refocus(before, after) {
    const [closed, opened] = [before, after].map((state) => Number(new URLSearchParams(state.address).get("answer")));
    if (closed === opened || !before.address || document.activeElement !== document.body) return;
    ($(".back") ?? $(`[data-set='{"answer": ${closed}}']`))?.focus();
  }

  // A step that fails is taken back, and the page stays as it was.
  function refuse(message) {
    history.replaceState(null, "", `?${drawn.address}`);
    $(".explorer").ariaBusy = false;
    toast(message, true);
  }

  function draw(reply) {
    if (reply.error && drawn.map && reply.address !== drawn.address) return refuse(reply.error);
    // Name the map in the address, so that it stays on screen when a newer data set arrives.
    if (reply.map && !here().has("map")) {
      reply.address = String(new URLSearchParams([["map", reply.map], ...here()]));
      history.replaceState(null, "", `?${reply.address}`);
    }
    const { scene, ...parts } = reply.parts;
    const before = drawn;
    drawn = reply;
    // The map goes first: the server draws its picture while the panels are put in.
    if (scene) mapScene.show(scene, reply.address);
    for (const [name, children] of Object.entries(parts)) drawInto($(`#${name}`), children);
    if (!before.map) showSearch();
    document.title = [reply.map && $("#heading h1").title, "Doléances"].filter(Boolean).join(" · ");
    rewind(before, reply);
    refocus(before, reply);
    $(".explorer").ariaBusy = false;
    $(".explorer").dataset.address = reply.address;
    $(".explorer").dataset.shows = parts.blank ? "blank" : "map";
  }

  function corrected({ message, go, failed }) {
    correcting = false;
    if (message) toast(message, failed);
    if (!failed) go ? select(go) : follow();
  }

  function start() {
    poll();
    follow();
    return true;
  }

  window.mapPage = { change, send };
  window.dash_clientside = { ...window.dash_clientside, page: { start, corrected } };
})();
