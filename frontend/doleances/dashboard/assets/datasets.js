// The data page's calls to the API. A file is streamed from disk, since Dash's own upload holds it all in the tab.
window.doleancesData = (() => {
  const byId = (id) => document.getElementById(id);
  const set = (id, props) => dash_clientside.set_props(id, props);
  const complain = (text) => set("data-error", { children: text, hidden: !text });
  const refuse = ({ message }) => set("data-refusal", { data: { message, at: Date.now() } });
  const explain = (error) => (error instanceof TypeError ? complain(byId("offline").textContent) : refuse(error));
  let upload, sending, timer, shown;

  function parse(status, text) {
    if (status === 413) throw new Error(byId("data-drop").dataset.tooLarge);
    const reply = text ? JSON.parse(text) : null;
    if (status >= 400) throw new Error(reply.detail[0]?.msg ?? reply.detail);
    return reply;
  }

  async function call(method, url, body) {
    const json = body ? { body: JSON.stringify(body), headers: { "Content-Type": "application/json" } } : {};
    const reply = await fetch(url, { method, ...json });
    return parse(reply.status, await reply.text());
  }

  const attempt = (action) => async (...values) => {
    complain("");
    try {
      await action(...values);
    } catch (error) {
      set("data-sending", { hidden: true });
      explain(error);
    }
  };

  function post(file) {
    // Unlike fetch, XMLHttpRequest tells how much has been sent.
    const request = (sending = new XMLHttpRequest());
    request.open("POST", `/api/uploads?${new URLSearchParams({ name: file.name })}`);
    request.setRequestHeader("Content-Type", "application/octet-stream");
    request.upload.onprogress = (event) => (byId("data-sending-bar").value = event.loaded / event.total);
    return new Promise((resolve, reject) => {
      request.onload = () => resolve(request);
      request.onerror = () => reject(new TypeError());
      request.send(file);
    });
  }

  async function send(file) {
    discard();
    if (file.size > byId("data-drop").dataset.limit) parse(413);
    byId("data-sending-bar").value = 0;
    set("data-sending-name", { children: file.name });
    set("data-sending", { hidden: false });
    const request = await post(file);
    upload = parse(request.status, request.responseText);
    await inspect("");
  }

  async function inspect(sheet) {
    const inspected = upload;
    byId("data-sending-bar").removeAttribute("value");
    set("data-sending", { hidden: false });
    try {
      const outline = await call("GET", `/api/uploads/${inspected.id}?${new URLSearchParams(sheet ? { sheet } : {})}`);
      if (inspected !== upload) return;
      set("data-upload", { data: { ...Object.assign(upload, { outline, sheet: sheet || null }) } });
    } catch (error) {
      if (inspected !== upload) return;
      if (!sheet) discard();
      throw error;
    }
  }

  function discard() {
    sending?.abort();
    if (upload) fetch(`/api/uploads/${upload.id}`, { method: "DELETE", keepalive: true });
    upload = null;
    set("data-sending", { hidden: true });
    byId("data-review").replaceChildren();
  }

  // The server has escaped whatever comes from the file.
  function review(form) {
    if (form.upload !== upload?.id) return;
    set("data-sending", { hidden: true });
    byId("data-review").innerHTML = form.html;
    byId("data-start").disabled = !ticked().length;
    // The notices are at the top of the form, and must not be scrolled past.
    byId("data-start").focus({ preventScroll: true });
    byId("data-form").scrollIntoView();
  }

  const ticked = () => new FormData(byId("data-form")).getAll("question");

  function changed(control) {
    if (control.name === "sheet") return attempt(inspect)(control.value);
    const question = control.name === "kind" && byId(`data-question-${control.dataset.number}`);
    if (question) question.hidden = !(question.control.checked = control.value === "question");
    byId("data-start").disabled = !ticked().length;
  }

  async function start(form) {
    const [fields, { columns }] = [new FormData(form), upload.outline];
    const kinds = fields.getAll("kind").map((kind, place) => [columns[place].title, kind]);
    const request = {
      upload: upload.id,
      sheet: upload.sheet,
      questions: ticked().map((number) => columns[number - 1].title),
      kinds: Object.fromEntries(kinds.filter(([, kind], place) => kind !== columns[place].kind)),
      keep_rejected: fields.has("keep_rejected"),
      replace: fields.get("replace") || null,
    };
    upload = null;
    discard();
    await call("POST", "/api/jobs", request);
    await follow();
  }

  // Bars move on their own. The lists are drawn again only when they change, so that buttons stay under the pointer.
  async function follow(redraw = false) {
    const jobs = await call("GET", "/api/jobs");
    const shape = JSON.stringify(jobs.map((job) => [job.id, job.state, job.dataset, job.maps]));
    if (redraw || shape !== shown) set("data-jobs", { data: { jobs, at: Date.now() } });
    shown = shape;
    for (const job of jobs) byId(`data-job-${job.id}`)?.setAttribute("value", job.done);
    clearTimeout(timer);
    if (jobs.some((job) => job.state === "running")) timer = setTimeout(() => follow().catch(explain), 300);
  }

  function choose() {
    const input = Object.assign(document.createElement("input"), { type: "file" });
    input.onchange = () => attempt(send)(input.files[0]);
    input.click();
  }

  async function press({ method, url, body, confirm }) {
    if (confirm && !window.confirm(confirm)) return;
    await call(method, url, body);
    await follow(true);
  }

  document.addEventListener("click", ({ target }) => {
    if (target.id === "data-choose") choose();
    if (target.matches(".data-discard")) discard();
    if (target.matches(".data-page [data-call]")) attempt(press)(JSON.parse(target.dataset.call));
  });
  document.addEventListener("change", ({ target }) => target.form?.id === "data-form" && changed(target));
  document.addEventListener("submit", (event) => {
    if (event.target.id !== "data-form") return;
    event.preventDefault();
    attempt(start)(event.target);
  });
  for (const type of ["dragover", "dragleave", "drop"]) {
    document.addEventListener(type, (event) => {
      if (!byId("data-drop")) return;
      event.preventDefault();
      byId("data-drop").classList.toggle("data-over", type === "dragover");
      if (type === "drop" && event.dataTransfer.files.length) attempt(send)(event.dataTransfer.files[0]);
    });
  }
  addEventListener("pagehide", () => upload && discard());

  return { follow: attempt(() => follow(true)), review };
})();
