// Theme names over a map, as HTML. The map page and the report both place them with this.
//
// `labels` are `{element, x, y}`, the most important first, with x and y in pixels inside `layer`. Each element is a
// child of the layer. A label that would leave the layer is moved in; one that would cover another is nudged, or hidden.
window.placeLabels = (layer, labels) => {
  const GAP = 2;
  const [width, height] = [layer.clientWidth, layer.clientHeight];
  const overlap = (a, b) => a.left < b.left + b.w + GAP && b.left < a.left + a.w + GAP && a.top < b.top + b.h + GAP && b.top < a.top + a.h + GAP;
  const clamp = (value, most) => Math.max(GAP, Math.min(value, most - GAP));
  // Measure everything first: a read after a write lays the page out again.
  const sizes = labels.map(({ element }) => ({ w: element.offsetWidth, h: element.offsetHeight }));
  const taken = [];
  labels.forEach(({ element, x, y }, index) => {
    const { w, h } = sizes[index];
    const inside = x >= 0 && x <= width && y >= 0 && y <= height;
    const tries = [0, -0.7, 0.7].map((nudge) => ({ w, h, left: clamp(x - w / 2, width - w), top: clamp(y + (nudge - 0.5) * h, height - h) }));
    const box = inside && tries.find((candidate) => !taken.some((other) => overlap(candidate, other)));
    element.style.visibility = box ? "visible" : "hidden";
    if (!box) return;
    taken.push(box);
    element.style.translate = `${Math.round(box.left)}px ${Math.round(box.top)}px`;
  });
};
