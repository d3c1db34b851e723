// The map: the server's picture and the discs on a canvas, Plotly over it for gestures, then labels and the hover text.
// `map_page/scene.py` describes the scene. This file owns the window: which part of the map is in sight.
(() => {
  const MOST_PIXELS = 2e6;
  const LARGEST_SIDE = 2600;
  const SUBTHEME_ZOOM = 1.8;
  const MOST_DISC_SCALE = 8;
  const MARGIN = 22;
  const REACH = 10;
  const $ = (selector) => document.querySelector(selector);
  const element = (tag, properties) => Object.assign(document.createElement(tag), properties);
  let scene, frame, picture, loading, settling, plotted;
  const plotly = Promise.withResolvers();
  // An address whose selection and colours are those of the scene.
  let pictured;
  let labels = [];
  let dragmode = "pan";
  // The middle of the window in the map's units, and how much larger the map is than when it is whole.
  let sight = { x: 0, y: 0, zoom: 1 };

  const size = () => [frame.clientWidth || 1, frame.clientHeight || 1];

  function pixelsPerUnit() {
    const [width, height] = size().map((pixels) => Math.max(pixels - 2 * MARGIN, pixels / 2));
    const [x0, y0, x1, y1] = scene.bounds;
    return sight.zoom * Math.min(width / (x1 - x0 || 1), height / (y1 - y0 || 1));
  }

  function box() {
    const [across, down] = size().map((pixels) => pixels / pixelsPerUnit() / 2);
    return [sight.x - across, sight.y - down, sight.x + across, sight.y + down];
  }

  function toPixels(x, y) {
    const [left, , , top] = box();
    return { x: (x - left) * pixelsPerUnit(), y: (top - y) * pixelsPerUnit() };
  }

  function showWhole() {
    const [x0, y0, x1, y1] = scene.bounds;
    sight = { x: (x0 + x1) / 2, y: (y0 + y1) / 2, zoom: 1 };
  }

  // Until the picture of a new window arrives, the last one is stretched to stand in for it.
  function paint() {
    const canvas = $("#dots");
    const [width, height] = size().map((pixels) => Math.round(pixels * devicePixelRatio));
    if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
    const pen = canvas.getContext("2d");
    pen.reset();
    if (picture) {
      const [from, to] = [toPixels(picture.box[0], picture.box[3]), toPixels(picture.box[2], picture.box[1])];
      pen.drawImage(picture.image, ...[from.x, from.y, to.x - from.x, to.y - from.y].map((pixels) => Math.round(pixels * devicePixelRatio)));
    }
    pen.scale(devicePixelRatio, devicePixelRatio);
    paintDiscs(pen);
  }

  function layLabels() {
    for (const label of labels) label.element.hidden = label.zoomed && sight.zoom < SUBTHEME_ZOOM;
    const places = labels.filter((label) => !label.element.hidden).map((label) => ({ ...label, ...toPixels(label.x, label.y) }));
    placeLabels($("#labels"), places, discs().filter((disc) => disc.diameter > 12));
  }

  // In pixels, largest first. They keep their size as the map is zoomed in.
  function discs() {
    const scale = Math.min(pixelsPerUnit() / Math.max(sight.zoom, 1), MOST_DISC_SCALE);
    return scene.discs.map((disc) => ({ ...toPixels(disc.x, disc.y), diameter: 2 * scale * disc.lit, whole: 2 * scale * disc.radius, disc }));
  }

  function paintDiscs(pen) {
    const circle = (x, y, diameter, colour) => {
      pen.beginPath();
      pen.arc(x, y, diameter / 2, 0, 2 * Math.PI);
      Object.assign(pen, { fillStyle: colour, strokeStyle: "#ffffff90", lineWidth: 1 }).fill();
    };
    for (const { x, y, diameter, whole, disc } of discs()) {
      if (diameter < whole) circle(x, y, whole, `${scene.dimmed}38`);
      if (!diameter) continue;
      circle(x, y, diameter, `${disc.colour}d0`);
      pen.stroke();
    }
  }

  // Null on a failure, which the page's own requests meet too, and explain.
  const ask = (url) => fetch(url).then((response) => (response.ok ? response : null), () => null);

  function pictureAddress(sharpness, address = pictured) {
    const scale = Math.min(sharpness, 2, LARGEST_SIDE / Math.max(...size()));
    return `/picture?${address}&version=${scene.version}&window=${[...box(), ...size().map((pixels) => Math.ceil(pixels * scale - 0.01)), scale]}`;
  }

  async function fetchPicture(address) {
    const wanted = box();
    const url = pictureAddress(Math.min(devicePixelRatio, Math.sqrt(MOST_PIXELS / size()[0] / size()[1])), address);
    if (url === loading) return;
    loading = url;
    const response = await ask(url);
    const image = response && (await createImageBitmap(await response.blob()));
    if (url !== loading) return;
    if (!image) return (loading = null);
    picture = { image, box: wanted };
    paint();
    frame.dataset.picture = url;
  }

  function plot() {
    const [left, bottom, right, top] = box();
    const { data, layout } = structuredClone(scene.graph.props.figure);
    layout.xaxis.range = [left, right];
    layout.yaxis.range = [bottom, top];
    const figure = { data, layout: { ...layout, dragmode, selections: [] } };
    if (JSON.stringify(figure) === plotted) return;
    if (plotted) dash_clientside.set_props("graph", { figure });
    else dash_clientside.set_props("plot", { children: { ...scene.graph, props: { ...scene.graph.props, figure } } });
    plotted = JSON.stringify(figure);
  }

  function redraw() {
    if (!frame.clientWidth) return;
    const fetched = fetchPicture();
    paint();
    layLabels();
    // Plotly takes a second to load, so it waits until the first picture is on the screen.
    plotted ? plot() : fetched.then(() => picture && requestAnimationFrame(() => setTimeout(plot)));
  }

  function followGesture(ranges) {
    const [left, right, bottom, top] = ["x", "y"].flatMap((axis) => [0, 1].map((end) => ranges[`${axis}axis.range[${end}]`]));
    if ([left, right, bottom, top].includes(undefined)) return false;
    sight = { x: (left + right) / 2, y: (bottom + top) / 2, zoom: (sight.zoom * (box()[2] - box()[0])) / (right - left) };
    hideTip();
    paint();
    layLabels();
    clearTimeout(settling);
    settling = setTimeout(() => fetchPicture(), 60);
    return true;
  }

  function lassoed(event) {
    if (!event?.lassoPoints) return;
    const { x, y } = event.lassoPoints;
    const step = Math.ceil(x.length / 40);
    setDragmode("pan");
    mapPage.send({ kind: "lasso", corners: x.map((value, index) => [value, y[index]]).filter((_, index) => index % step === 0) });
  }

  function setDragmode(mode) {
    dragmode = mode;
    $('[data-tool="lasso"]').ariaPressed = frame.classList.toggle("lassoing", mode === "lasso");
    plot();
  }

  // The answer under the pointer, asked of the server. Anywhere on a disc is on its answer.
  async function answerAt(event) {
    const corner = frame.getBoundingClientRect();
    const at = { x: event.clientX - corner.left, y: event.clientY - corner.top };
    const [left, , , top] = box();
    const under = discs().findLast(({ x, y, diameter }) => Math.hypot(x - at.x, y - at.y) <= diameter / 2);
    const place = { x: left + at.x / pixelsPerUnit(), y: top - at.y / pixelsPerUnit(), radius: REACH / pixelsPerUnit(), ...(under && { x: under.disc.x, y: under.disc.y }) };
    return (await ask(`${scene.nearest}&${new URLSearchParams(place)}`))?.json();
  }

  let pointer, asking;

  // One question at a time, and then one for where the pointer has got to.
  async function hover(event) {
    pointer = event;
    if (asking) return;
    asking = true;
    const answer = await answerAt(event).finally(() => (asking = false));
    if (!pointer) return;
    showTip(answer);
    if (pointer !== event) hover(pointer);
  }

  function hideTip() {
    pointer = null;
    showTip(null);
  }

  function showTip(answer) {
    const tip = $("#tip");
    frame.classList.toggle("pointing", Boolean(answer));
    if (!answer) return tip.replaceChildren();
    const copies = answer.copies > 1 ? `× ${answer.copies.toLocaleString(document.documentElement.lang)} · ` : "";
    const themes = (answer.themes.length ? answer.themes : [answer.status]).map((key) => scene.names[key]).join(", ");
    const card = element("div");
    card.append(element("p", { className: "prose", textContent: answer.answer.slice(0, 600) }), element("small", { textContent: copies + themes }));
    tip.replaceChildren(card);
    const [{ x, y }, [width, height]] = [toPixels(answer.x, answer.y), size()];
    tip.style.translate = `${x}px ${y}px`;
    const across = Math.max(4 - x, Math.min(14, width - x - card.offsetWidth - 4));
    card.style.translate = `${across}px ${y + 18 + card.offsetHeight < height ? 14 : -14 - card.offsetHeight}px`;
  }

  function zoom(factor) {
    sight.zoom = Math.max(0.5, Math.min(sight.zoom * factor, 5000));
    redraw();
  }

  const TOOLS = {
    in: () => zoom(1.6),
    out: () => zoom(1 / 1.6),
    whole() {
      showWhole();
      redraw();
    },
    lasso: () => setDragmode(dragmode === "lasso" ? "pan" : "lasso"),
    picture: () => saveMapPicture(pictureAddress, paintDiscs),
  };

  function listen() {
    frame = $("#frame");
    $(".explorer").addEventListener("click", (event) => TOOLS[event.target.closest("[data-tool]")?.dataset.tool]?.());
    frame.addEventListener("pointermove", (event) => (event.buttons || event.target.matches(".label") ? hideTip() : hover(event)));
    frame.addEventListener("pointerleave", hideTip);
    frame.addEventListener("click", async (event) => {
      const answer = !event.target.matches(".label") && (await answerAt(event));
      if (answer) mapPage.change({ answer: answer.row, like: "" });
    });
    $("#labels").addEventListener("wheel", (event) => {
      event.preventDefault();
      $("#plot .nsewdrag")?.dispatchEvent(new WheelEvent("wheel", event));
    });
    new ResizeObserver(redraw).observe(frame);
    document.fonts.addEventListener("loadingdone", layLabels);
    const waiting = new MutationObserver(() => {
      const graph = $("#plot .js-plotly-plot");
      if (!graph?.on) return;
      waiting.disconnect();
      plotly.resolve();
      graph.on("plotly_relayouting", followGesture).on("plotly_selected", lassoed);
      graph.on("plotly_relayout", (ranges) => followGesture(ranges) && plot());
    });
    waiting.observe($("#plot"), { childList: true, subtree: true });
  }

  function show(next, address) {
    if (String(next.pictured) !== String(scene?.pictured)) pictured = address;
    const isNewMap = next.map !== scene?.map;
    scene = next;
    if (isNewMap) {
      picture = null;
      showWhole();
    }
    if (!frame) listen();
    labels = scene.labels.map((label) => {
      const name = element("span", { className: `label ${label.rank}`, textContent: label.name });
      // A click selects the theme. For the keyboard, the list of themes does the same.
      if (label.theme) name.dataset.theme = label.theme;
      return { ...label, element: name };
    });
    $("#labels").replaceChildren(...labels.map((label) => label.element));
    hideTip();
    redraw();
  }

  window.mapScene = { show, fetchPicture, plotlyLoaded: plotly.promise };
})();
