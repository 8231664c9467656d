// Describes the page as plain data, and changes only what differs. So a redraw keeps the scroll, the
// focus and typed text. Text goes in as text nodes alone: nothing here can parse markup.

/** @typedef {{[Name in keyof HTMLElementEventMap]?: (event: HTMLElementEventMap[Name]) => void}} Handlers */
/**
 * Attributes, besides `key`, which keeps an element among its siblings, and `on`, its event handlers.
 * @typedef {{key?: string, on?: Handlers, [name: string]: string | number | boolean | null | undefined | Handlers}} Props
 */
/** @typedef {{tag: string, props: Props, children: (Tag | string)[]}} Tag */
/** @typedef {Tag | string | false | null | undefined} Child */

const SVG = "http://www.w3.org/2000/svg";
/** @type {WeakMap<Node, Tag>} */
const drawn = new WeakMap();

/**
 * @param {string} tag
 * @param {Props} [props]
 * @param {...(Child | Child[])} children
 * @returns {Tag}
 */
export function h(tag, props = {}, ...children) {
  return { tag, props, children: present(children.flat()) };
}

/** @param {Child[]} children */
function present(children) {
  return /** @type {(Tag | string)[]} */ (children.filter(Boolean));
}

/** @param {...(string | false | null | undefined)} names */
export function classes(...names) {
  return names.filter(Boolean).join(" ");
}

/**
 * Makes a drawing again only when it is given other data. `draw` skips a drawing that it has seen.
 * @template Data
 * @param {(data: Data) => Tag} make
 * @returns {(data: Data) => Tag}
 */
export function kept(make) {
  /** @type {{data: Data, tag: Tag} | undefined} */
  let last;
  return (data) => {
    if (!last || last.data !== data) last = { data, tag: make(data) };
    return last.tag;
  };
}

/**
 * @param {Element} parent
 * @param {Child[]} children
 */
export function draw(parent, children) {
  /** @type {Map<string, ChildNode[]>} */
  const spare = new Map();
  for (const node of parent.childNodes) {
    const kind = kindOf(drawn.get(node) ?? "");
    const alike = spare.get(kind);
    if (alike) alike.push(node);
    else spare.set(kind, [node]);
  }
  const nodes = present(children).map((child) =>
    update(spare.get(kindOf(child))?.shift() ?? create(parent, child), child),
  );
  // First, so that those which stay need not move: moving an element drops its focus.
  for (const node of [...spare.values()].flat()) node.remove();
  let next = parent.firstChild;
  for (const node of nodes) {
    if (node === next) next = node.nextSibling;
    else parent.insertBefore(node, next);
  }
}

/** @param {Tag | string} child */
function kindOf(child) {
  return typeof child === "string" ? "" : `${child.tag} ${child.props.key ?? ""}`;
}

/**
 * @param {Element} parent
 * @param {Tag | string} child
 * @returns {ChildNode}
 */
function create(parent, child) {
  if (typeof child === "string") return document.createTextNode("");
  const inSvg = child.tag === "svg" || parent.namespaceURI === SVG;
  return inSvg ? document.createElementNS(SVG, child.tag) : document.createElement(child.tag);
}

/**
 * @param {ChildNode} node
 * @param {Tag | string} child
 */
function update(node, child) {
  if (typeof child === "string") {
    if (node.nodeValue !== child) node.nodeValue = child;
    return node;
  }
  const element = /** @type {Element} */ (node);
  const old = drawn.get(element);
  if (old === child) return node;
  drawn.set(element, child);
  for (const name of Object.keys({ ...old?.props, ...child.props })) {
    const value = child.props[name];
    if (name === "key" || name === "on" || value === old?.props[name]) continue;
    if (value === false || value === null || value === undefined) element.removeAttribute(name);
    else element.setAttribute(name, value === true && !name.startsWith("aria-") ? "" : String(value));
    // The attribute is only a field's first value. One that is being typed in is left alone.
    if (name === "value" && element instanceof HTMLInputElement && element !== document.activeElement) {
      element.value = String(value ?? "");
    }
  }
  for (const name of Object.keys(child.props.on ?? {})) element.addEventListener(name, handle);
  draw(element, child.children);
  return node;
}

/** @param {Event} event */
function handle(event) {
  const handlers = drawn.get(/** @type {Node} */ (event.currentTarget))?.props.on;
  /** @type {Record<string, ((event: Event) => void) | undefined> | undefined} */ (handlers)?.[event.type]?.(
    event,
  );
}
