// Shows a page from the web in a sandbox, and finds and marks its elements.
// The frame takes no pointer or key itself, so nothing in it can be followed or submitted.

import { h } from "./dom.js";

const LONGEST_VALUE = 2000;
const MARKS = { chosen: "3px solid #e08600", hovered: "2px dashed #12907e" };
const plain = (text) => text.replace(/\s+/g, "").toLowerCase();

/** `loaded` resolves once the page is there, and fails with the server's reason if it has none. */
export function pageFrame(path, onPick) {
  const frame = h("iframe", {
    src: `/api/${path}`,
    sandbox: "allow-same-origin",
    title: "The saved page",
    tabindex: -1,
    scrolling: "no",
  });
  const sheet = h(onPick ? "div.sheet.picks" : "div.sheet", frame);
  const element = h("div.page", { tabindex: 0, role: "group", "aria-label": "The saved page" }, sheet);
  const marked = {};
  const page = () => frame.contentDocument;

  const loaded = new Promise((resolve, reject) => {
    frame.addEventListener("load", () => {
      if (page()?.contentType !== "text/html")
        return fetch(frame.src)
          .then((reply) => reply.json())
          .then(({ error }) => reject(new Error(error)), reject);
      const { scrollWidth, scrollHeight } = page().documentElement;
      Object.assign(sheet.style, {
        minWidth: `${scrollWidth}px`,
        height: `${Math.max(scrollHeight, page().body.scrollHeight) + 24}px`,
      });
      resolve();
    });
  });

  function mark(targets, kind = "chosen") {
    const earlier = marked[kind] ?? [];
    marked[kind] = targets;
    for (const target of [...earlier, ...targets]) {
      const state = Object.keys(MARKS).find((name) => marked[name]?.includes(target));
      Object.assign(target.style, {
        outline: MARKS[state] ?? "",
        outlineOffset: "2px",
        boxShadow: state === "chosen" ? "inset 0 0 0 9999px #ffc83d55" : "",
      });
      target.toggleAttribute("data-big-mark", state === "chosen");
    }
  }

  function reveal(target) {
    mark([target]);
    const { top, left } = target.getBoundingClientRect();
    element.scrollTo({ top: top - element.clientHeight / 3, left: left - element.clientWidth / 3 });
  }

  const isVisible = (target) => target.getClientRects().length > 0;

  function select(css) {
    try {
      return [...page().querySelectorAll(css)].filter(isVisible);
    } catch {
      return [];
    }
  }

  /** The innermost element that shows this text. */
  function find(text, within = page().body) {
    const wanted = plain(text).replace(/^…|…$/g, "");
    if (!wanted || !plain(within.textContent).includes(wanted)) return null;
    for (const child of within.children) {
      const found = child.localName !== "style" && find(text, child);
      if (found) return found;
    }
    return within !== page().body && isVisible(within) && within.textContent.length < LONGEST_VALUE ? within : null;
  }

  function elementAt({ clientX, clientY }) {
    const box = frame.getBoundingClientRect();
    const stack = page()?.elementsFromPoint(clientX - box.left, clientY - box.top) ?? [];
    const inBody = stack.filter((each) => !each.matches("html, body, svg *"));
    // Without the page's scripts, an empty overlay may lie on top of everything.
    return (
      inBody.find((each) => each.textContent.trim() || each.matches("img, svg, [title], [aria-label]")) ?? inBody[0]
    );
  }

  if (onPick) {
    sheet.addEventListener("pointermove", (event) => mark([elementAt(event)].filter(Boolean), "hovered"));
    sheet.addEventListener("pointerleave", () => mark([], "hovered"));
    sheet.addEventListener("click", (event) => elementAt(event) && onPick(elementAt(event)));
  }
  return { element, loaded, mark, reveal, select, find };
}

/** The CSS path by which the server finds the same element. */
export function pathOf(target) {
  if (!target.parentElement) return "html";
  const twins = [...target.parentElement.children].filter((sibling) => sibling.localName === target.localName);
  return `${pathOf(target.parentElement)} > ${CSS.escape(target.localName)}:nth-of-type(${twins.indexOf(target) + 1})`;
}
