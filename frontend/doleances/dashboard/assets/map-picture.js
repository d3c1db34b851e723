// The map as it shows, saved as a PNG that stands alone: with its question, its filters and its key.
(() => {
  const SHARPNESS = 2;
  const MARGIN = 20;
  const $ = (selector) => document.querySelector(selector);
  const all = (selector) => [...document.querySelectorAll(selector)];

  function usePen(pen, element, font) {
    const style = getComputedStyle(element);
    Object.assign(pen, { font: font ?? style.font, fillStyle: style.color, letterSpacing: style.letterSpacing });
  }

  // Word by word, where the browser put each: a label may take several lines.
  function writeLabel(pen, label, corner) {
    usePen(pen, label);
    for (const word of label.textContent.matchAll(/[^\s-]+-?/g)) {
      const range = new Range();
      range.setStart(label.firstChild, word.index);
      range.setEnd(label.firstChild, word.index + word[0].length);
      const { left, top } = range.getBoundingClientRect();
      for (const write of ["strokeText", "fillText"]) pen[write](word[0], left - corner.left, top - corner.top + 2);
    }
  }

  // Sets `{text, colour}` pieces in lines, from `top` down. One with a colour gets a dot. Returns where they end.
  function flow(pen, pieces, top, width, lineHeight) {
    let [x, y] = [MARGIN, top];
    const ink = pen.fillStyle;
    for (const { text, colour } of pieces) {
      const words = colour ? `● ${text}     ` : `${text} `;
      if (x > MARGIN && x + pen.measureText(words).width > width - MARGIN) [x, y] = [MARGIN, y + lineHeight];
      pen.fillText(words, x, y);
      if (colour) Object.assign(pen, { fillStyle: colour }).fillText("●", x, y);
      pen.fillStyle = ink;
      x += pen.measureText(words).width;
    }
    return y + lineHeight;
  }

  function writeHeading(pen, width) {
    const words = (text) => text.split(" ").map((word) => ({ text: word }));
    const filters = all(".chip, .switch[aria-current=true]").map((chip) => chip.innerText.replaceAll("\n", " "));
    const source = [$(".source > span").textContent, $(".source .warning")?.textContent, ...filters].filter(Boolean);
    usePen(pen, $("h1"), '600 19px "Source Serif"');
    const under = flow(pen, words($("h1").title), MARGIN, width, 23);
    usePen(pen, $(".source"));
    const keys = all(".key").map((key) => ({ text: key.textContent, colour: key.style.getPropertyValue("--colour") }));
    const end = flow(pen, words(source.join(" · ")), under + 4, width, 17);
    return keys.length ? flow(pen, keys, end + 4, width, 17) : end;
  }

  // `dots` gives the address of the server's picture, at a scale.
  window.saveMapPicture = async (dots, paintDiscs) => {
    const corner = $("#frame").getBoundingClientRect();
    const [width, height] = [$("#frame").clientWidth, $("#frame").clientHeight];
    const picture = Object.assign(new Image(), { src: dots(SHARPNESS) });
    await picture.decode();
    const canvas = document.createElement("canvas");
    const pen = canvas.getContext("2d");
    const top = writeHeading(pen, width);
    const paper = getComputedStyle(document.body).backgroundColor;
    Object.assign(canvas, { width: SHARPNESS * width, height: SHARPNESS * (top + height) });
    pen.scale(SHARPNESS, SHARPNESS);
    Object.assign(pen, { fillStyle: paper, textBaseline: "top" });
    pen.fillRect(0, 0, width, top + height);
    writeHeading(pen, width);
    pen.translate(0, top);
    pen.clip(new Path2D(`M0 0H${width}V${height}H0Z`));
    pen.drawImage(picture, 0, 0, width, height);
    paintDiscs(pen);
    Object.assign(pen, { strokeStyle: paper, lineWidth: 4, lineJoin: "round" });
    for (const label of all(".label")) if (label.checkVisibility({ visibilityProperty: true })) writeLabel(pen, label, corner);
    Object.assign(document.createElement("a"), { href: canvas.toDataURL(), download: "doleances.png" }).click();
  };
})();
