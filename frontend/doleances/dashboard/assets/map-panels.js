// Puts the components that the server sent into the page.
//
// Dash's own renderer subscribes each component to its store, which costs 200 ms for a page of themes and answers.
// These have no state and no callback, so they can be plain elements. No markup is parsed: text stays text.
(() => {
  const ATTRIBUTES = { className: "class" };
  const drawnFrom = new WeakMap();

  // Elements are kept where they can be, and with them the focus and the scroll.
  function drawInto(parent, children) {
    const wanted = [children].flat().filter((child) => child !== null && child !== undefined && child !== "");
    wanted.forEach((child, index) => {
      const old = parent.childNodes[index];
      const node = typeof child === "object" ? elementFor(child, old) : textFor(String(child), old);
      if (node !== old) old ? old.replaceWith(node) : parent.append(node);
    });
    while (parent.childNodes.length > wanted.length) parent.lastChild.remove();
  }

  const textFor = (text, old) => (old instanceof Text && old.data === text ? old : new Text(text));

  function elementFor({ type, props }, old) {
    const before = old && drawnFrom.get(old);
    // A control that now stands for something else must not keep what was typed or picked in it.
    const fits = before?.type === type && ["name", "value", "selected", "data-command"].every((key) => type === "Button" || before.props[key] === props[key]);
    const element = fits ? old : document.createElement(type === "Graph" ? "div" : type);
    drawnFrom.set(element, { type, props });
    if (type === "Graph") {
      mapScene.plotlyLoaded.then(() => Plotly.react(element, { ...props.figure, config: props.config }));
      return element;
    }
    for (const key in { ...(fits && before.props), ...props }) {
      if (key !== "children" && !(fits && before.props[key] === props[key])) setAttribute(element, key, props[key]);
    }
    drawInto(element, props.children);
    return element;
  }

  function setAttribute(element, key, value) {
    const name = ATTRIBUTES[key] ?? key;
    if (value === null || value === undefined || value === false) return element.removeAttribute(name);
    element.setAttribute(name, value === true || key === "style" ? "" : value);
    if (key === "style") for (const [property, setting] of Object.entries(value)) element.style.setProperty(property, setting);
  }

  window.drawInto = drawInto;
})();
