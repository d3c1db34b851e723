// The bAbI page: its plain controls, and stepping through a file without sending it again.
window.doleancesBabi = (() => {
  const set = (id, props) => dash_clientside.set_props(`babi-${id}`, props);

  document.addEventListener("change", ({ target }) => {
    if (target.matches(".babi-page select")) set(target.name, { data: { value: target.value, at: Date.now() } });
  });

  // Once the story is no longer the example's, picking that example again must bring it back.
  const leaveExample = () => (document.getElementById("babi-example-list").value = "");
  document.addEventListener("input", ({ target }) => target.matches("#babi-story, #babi-question") && leaveExample());

  document.addEventListener("click", (event) => {
    const clicked = event.target.closest(".babi-sentence");
    if (!clicked) return;
    const isOff = (sentence) => (sentence.ariaChecked === "false") !== (sentence === clicked);
    set("off", { data: [...clicked.parentElement.children].filter(isOff).map((sentence) => Number(sentence.value)) });
  });

  document.addEventListener("click", (event) => {
    const button = event.target.closest("#babi-load");
    if (!button) return;
    const input = Object.assign(document.createElement("input"), { type: "file", accept: ".txt,text/plain" });
    input.addEventListener("change", async () => {
      const [file] = input.files;
      const text = file.size > Number(button.value) ? null : await file.text();
      set("upload", { data: { name: file.name, text, at: Date.now() } });
    });
    input.click();
  });

  function step(file, _previous, _next, label) {
    const move = { "babi-previous": -1, "babi-next": 1 }[dash_clientside.callback_context.triggered_id];
    const count = file.questions.length;
    const place = move ? (label.place + move + count) % count : 0;
    const [number, told, question, answer, facts] = file.questions[place];
    const story = file.stories[number].slice(0, told).join("\n");
    set("label", { data: { place, story, question, answer, facts } });
    set("story", { value: story });
    set("question", { value: question });
    leaveExample();
    set("position", { children: `${place + 1} / ${count} · ${file.name}` });
    set("stepper", { hidden: false });
  }

  return { step };
})();
