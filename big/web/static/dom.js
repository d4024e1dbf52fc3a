// Builds elements. A string always becomes text, never markup; the page's policy forbids any other way.

/** h("a.button", { href, onclick }, ...children). The attributes may be left out, and so may any child. */
export function h(description, ...rest) {
  const [tag, ...classes] = description.split(".");
  return build(document.createElement(tag), classes, rest);
}

export function svg(description, ...rest) {
  const [tag, ...classes] = description.split(".");
  return build(document.createElementNS("http://www.w3.org/2000/svg", tag), classes, rest);
}

function build(element, classes, rest) {
  const attributes = rest[0]?.constructor === Object ? rest.shift() : {};
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else if (name === "style") Object.assign(element.style, value);
    else if (value !== false && value != null) element.setAttribute(name, value === true ? "" : value);
  }
  if (classes.length) element.classList.add(...classes);
  return fill(element, rest);
}

export function fill(element, ...children) {
  element.replaceChildren(
    ...children.flat(Infinity).filter((child) => child !== false && child != null && child !== ""),
  );
  return element;
}

/** Calls `draw` with the element's width once it has one, and whenever that changes. */
export function withWidth(element, draw) {
  let drawnAt = 0;
  new ResizeObserver(() => {
    const width = element.clientWidth;
    if (width && width !== drawnAt) requestAnimationFrame(() => draw((drawnAt = width)));
  }).observe(element);
  return element;
}
