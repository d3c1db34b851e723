// Labels, hover and search for each map of the report. Answers only ever reach the page as text nodes.
(() => {
  const LISTED = 8;
  const REACH = 12;
  const WORD = /[\p{L}\p{N}\p{M}]+/gu;
  const UNSPACED = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}]/u;
  const numbers = new Intl.NumberFormat(document.documentElement.lang);
  const fill = (phrase, ...counts) => phrase.replaceAll("{}", () => numbers.format(counts.shift()));
  const total = (values) => values.reduce((sum, value) => sum + value, 0);
  const fold = (text) =>
    text.normalize("NFKD").toLowerCase().replace(/[\u0300-\u036f]/g, "").replaceAll("œ", "oe").replaceAll("æ", "ae").replaceAll("’", "'");

  async function unpack(section) {
    const text = atob(section.querySelector("script").textContent);
    const bytes = new Uint8Array(text.length);
    for (let index = 0; index < text.length; index++) bytes[index] = text.charCodeAt(index);
    return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"))).json();
  }

  function label(map) {
    const layer = map.querySelector(".labels");
    const [width, height] = [layer.clientWidth, layer.clientHeight];
    placeLabels(layer, [...layer.children].map((element) => ({ element, x: element.dataset.x * width, y: element.dataset.y * height })));
    // As shares of the map's width, the places hold when it is printed narrower.
    for (const { style } of layer.children) style.translate = style.translate.replace(/([\d.]+)px/g, (_, pixels) => `${(100 * pixels) / width}cqw`);
  }

  // One pattern for each word of the query, which matches any spelling of that word.
  function patterns(query, data) {
    data.spellings ??= data.families.map((family) => family.map(fold));
    return (fold(query).match(WORD) ?? []).map((word) => {
      const forms = new Set([word, ...data.spellings.filter((family) => family.includes(word)).flat()]);
      const any = [...forms].map((form) => form.replace(/[.*+?^${}()|[\]\\]/g, "\\$&")).join("|");
      return new RegExp(UNSPACED.test(word) ? any : `(?<![\\p{L}\\p{N}])(?:${any})(?![\\p{L}\\p{N}])`, "u");
    });
  }

  function highlighted(text, wanted) {
    const quote = Object.assign(document.createElement("blockquote"), { className: "prose", dir: "auto" });
    let end = 0;
    for (const { 0: word, index } of text.matchAll(WORD)) {
      if (!wanted.some((pattern) => pattern.test(fold(word)))) continue;
      quote.append(text.slice(end, index), Object.assign(document.createElement("mark"), { textContent: word }));
      end = index + word.length;
    }
    quote.append(text.slice(end));
    return quote;
  }

  class Chart {
    constructor(section, data) {
      Object.assign(this, { section, data, hits: null, map: section.querySelector(".map"), tip: section.querySelector(".tip") });
      this.box = section.querySelector("svg").viewBox.baseVal;
      this.discs = [...section.querySelectorAll("circle")].map(({ cx, cy, r }) => [cx, cy, r].map((length) => length.baseVal.value));
    }

    search(query) {
      const { data, section } = this;
      const wanted = patterns(query, data);
      if (wanted.length) data.folded ??= data.answer.map(fold);
      this.hits = wanted.length ? [...data.folded.keys()].filter((text) => wanted.every((pattern) => pattern.test(data.folded[text]))) : null;
      const hits = this.hits ?? [];
      const count = fill(section.dataset.hits, total(hits.map((text) => data.copies[text])), total(data.copies));
      section.querySelector(".hits").textContent = this.hits ? count : "";
      // The most repeated first. Among equals, an order that is not the alphabet's.
      this.unlisted = hits.toSorted((a, b) => data.copies[b] - data.copies[a] || (data.x[a] % 17) - (data.x[b] % 17));
      this.wanted = wanted;
      section.querySelector(".results").replaceChildren();
      this.listMore();
      this.light(hits);
    }

    listMore() {
      for (const text of this.unlisted.splice(0, LISTED)) {
        const quote = highlighted(this.data.answer[text], this.wanted);
        quote.append(Object.assign(document.createElement("small"), { textContent: this.about(text) }));
        this.section.querySelector(".results").append(quote);
      }
      this.section.querySelector(".more").hidden = !this.unlisted.length;
    }

    light(hits) {
      const { data, box } = this;
      const canvas = Object.assign(this.map.querySelector("canvas"), { width: 2 * box.width, height: 2 * box.height });
      const pen = canvas.getContext("2d");
      const radius = Math.max(1.5, Math.min(8, 30 / hits.length ** 0.28));
      for (const text of hits) {
        pen.fillStyle = data.colours[data.theme[text]];
        pen.beginPath();
        pen.arc((2 * data.x[text]) / data.steps, (2 * data.y[text]) / data.steps, radius, 0, 2 * Math.PI);
        pen.fill();
      }
      this.map.classList.toggle("searching", this.hits !== null);
    }

    about(text) {
      const { themes, theme, copies } = this.data;
      return [themes[theme[text]], copies[text] > 1 && fill(this.section.dataset.copies, copies[text])].filter(Boolean).join(" · ");
    }

    // The answer closest to a place, and of those that are equally close the most repeated. A disc stands for its centre.
    nearest(place) {
      const { x, y, copies, steps } = this.data;
      const disc = !this.hits && this.discs.findLast(([cx, cy, radius]) => Math.hypot(cx - place[0], cy - place[1]) <= radius);
      const [atX, atY] = disc || place;
      let [found, best] = [-1, Infinity];
      for (const text of this.hits ?? x.keys()) {
        const distance = (x[text] / steps - atX) ** 2 + (y[text] / steps - atY) ** 2;
        const score = disc ? -copies[text] : distance;
        if (distance <= (disc ? 1 / steps : REACH) ** 2 && score < best) [found, best] = [text, score];
      }
      return found;
    }

    point({ clientX, clientY }) {
      const { left, top, width, height } = this.map.getBoundingClientRect();
      const [across, down] = [(clientX - left) / width, (clientY - top) / height];
      const text = this.nearest([across * this.box.width, down * this.box.height]);
      this.tip.hidden = text < 0;
      if (text < 0) return;
      this.tip.firstChild.textContent = this.data.answer[text];
      this.tip.lastChild.textContent = this.about(text);
      const away = (share) => (share < 0.5 ? "12px" : "calc(-100% - 12px)");
      Object.assign(this.tip.style, { left: `${100 * across}%`, top: `${100 * down}%`, translate: `${away(across)} ${away(down)}` });
    }
  }

  for (const section of document.querySelectorAll(".chart")) {
    const [map, input] = [section.querySelector(".map"), section.querySelector("input")];
    let unpacked;
    // A map's texts are unpacked only when it is used, so a report of many maps opens at once.
    const chart = () => (unpacked ??= unpack(section).then((data) => new Chart(section, data)));
    document.fonts.ready.then(() => new ResizeObserver(() => label(map)).observe(map));
    for (const name of ["pointermove", "pointerdown"]) map.addEventListener(name, async (event) => (await chart()).point(event));
    map.addEventListener("mouseleave", async () => ((await chart()).tip.hidden = true));
    input.addEventListener("focus", chart);
    section.querySelector(".more").addEventListener("click", async () => (await chart()).listMore());
    let pending;
    input.addEventListener("input", () => {
      clearTimeout(pending);
      pending = setTimeout(async () => (await chart()).search(input.value), 120);
    });
  }
})();
