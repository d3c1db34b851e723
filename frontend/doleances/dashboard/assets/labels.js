// Theme names over a map, as HTML. The map page and the report both place them with this.
//
// `labels` are `{element, x, y}`, the most important first, with x and y in pixels inside `layer`. Each element is a
// child of the layer. A label that would leave the layer is moved in; one that would cover another is nudged, or hidden.
// One that is `above` stands over its place, not on it. Where there is room, labels also keep off `discs`,
// which are `{x, y, diameter}`.
window.placeLabels = (layer, labels, discs = []) => {
  const GAP = 2;
  const NUDGE = 10;
  const [width, height] = [layer.clientWidth, layer.clientHeight];
  const overlap = (a, b) => a.left < b.left + b.w + GAP && b.left < a.left + a.w + GAP && a.top < b.top + b.h + GAP && b.top < a.top + a.h + GAP;
  const clearOf = (boxes) => (candidate) => !boxes.some((other) => overlap(candidate, other));
  const clamp = (value, most) => Math.max(GAP, Math.min(value, most - GAP));
  const marks = discs.map(({ x, y, diameter }) => ({ left: x - diameter / 2, top: y - diameter / 2, w: diameter, h: diameter }));
  // Measure everything first: a read after a write lays the page out again.
  const sizes = labels.map(({ element }) => ({ w: element.offsetWidth, h: element.offsetHeight }));
  const taken = [];

  labels.forEach(({ element, x, y, above }, index) => {
    const { w, h } = sizes[index];
    const at = (across, down) => ({ w, h, left: clamp(x + across - w / 2, width - w), top: clamp(y + down - h / 2, height - h) });
    const near = [0, 1, -1, 2, -2].map((steps) => at(0, steps * NUDGE - (above ? h / 2 + NUDGE : 0)));
    const disc = discs.find((disc) => Math.hypot(disc.x - x, disc.y - y) < disc.diameter / 2);
    const around = !disc ? [] : [[0, 1], [0, -1], [1, 0], [-1, 0]].map(([across, down]) => {
      const reach = disc.diameter / 2 + 2 * GAP;
      return at(disc.x - x + across * (reach + w / 2), disc.y - y + down * (reach + h / 2));
    });
    const inside = x >= 0 && x <= width && y >= 0 && y <= height;
    const free = inside ? [...near, ...around].filter(clearOf(taken)) : [];
    const box = free.find(clearOf(marks)) ?? free[0];
    element.style.visibility = box ? "visible" : "hidden";
    if (!box) return;
    taken.push(box);
    element.style.translate = `${Math.round(box.left)}px ${Math.round(box.top)}px`;
  });
};
