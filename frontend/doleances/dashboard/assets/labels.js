// Theme names over a map, as HTML. The map page and the report both place them with this.
//
// `labels` are `{element, x, y}`, the most important first, with x and y in pixels inside `layer`. Each element is a
// child of the layer. A label that would leave the layer is moved in; one that would cover another is nudged, or hidden.
// Where there is room, labels also keep off `discs`, which are `{x, y, diameter}`.
window.placeLabels = (layer, labels, discs = []) => {
  const GAP = 2;
  const NUDGES = [0, 10, -10, 20, -20, 30, -30, 42, -42, 56, -56];
  const NEAR = 5;
  const [width, height] = [layer.clientWidth, layer.clientHeight];
  const overlap = (a, b) => a.left < b.left + b.w + GAP && b.left < a.left + a.w + GAP && a.top < b.top + b.h + GAP && b.top < a.top + a.h + GAP;
  const clamp = (value, most) => Math.max(GAP, Math.min(value, most - GAP));
  // Measure everything first: a read after a write lays the page out again.
  const sizes = labels.map(({ element }) => ({ w: element.offsetWidth, h: element.offsetHeight }));
  const taken = [];
  const marks = discs.map(({ x, y, diameter }) => ({ left: x - diameter / 2, top: y - diameter / 2, w: diameter, h: diameter }));
  const clearOf = (boxes) => (candidate) => !boxes.some((other) => overlap(candidate, other));
  labels.forEach(({ element, x, y }, index) => {
    const { w, h } = sizes[index];
    const inside = x >= 0 && x <= width && y >= 0 && y <= height;
    const tries = NUDGES.map((nudge) => ({ w, h, left: clamp(x - w / 2, width - w), top: clamp(y + nudge - h / 2, height - h) }));
    const free = inside ? tries.filter(clearOf(taken)) : [];
    const box = free.find(clearOf(marks)) ?? free.find((candidate) => tries.indexOf(candidate) < NEAR);
    element.style.visibility = box ? "visible" : "hidden";
    if (!box) return;
    taken.push(box);
    element.style.translate = `${Math.round(box.left)}px ${Math.round(box.top)}px`;
  });
};
